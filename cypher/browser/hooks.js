// What Browser's own code is made to call: see graphnlp/stores/local_server/browser_kit.py.
const graphnlp = {
  frameHeight: Math.max(550, innerHeight - 70),
  // The pull toward the middle line, which makes a drawing wider than it is high, as its frame is.
  flattening: 0.1,

  // The query for a double click, or null for Browser's own.
  expansion(graph, id, neighbours) {
    const { labels, propertyMap, elementId } = graph.findNode(id);
    const isOurs = /^\d+$/.test(propertyMap.graphnlp_id);
    if (!isOurs || !labels.some((label) => ["Pattern", "Label"].includes(label))) return null;
    const values = {
      element: elementId,
      id: Number(propertyMap.graphnlp_id),
      shown: neighbours.map((neighbour) => graph.findNode(neighbour).elementId),
    };
    return kit.expand.replace(/\$(\w+)/g, (_, name) => JSON.stringify(values[name]));
  },

  counted(frame, neighbours) {
    const item = "The graph has been trained again since this was drawn. Run the query again.";
    if (neighbours < 0) frame.setState({ selectedItem: { type: "status-item", item } });
  },

  // Bring the new nodes into sight, once they have settled.
  expanded(picture) {
    picture.forceSimulation.simulation.on("end.graphnlp", function () {
      this.on("end.graphnlp", null);
      picture.zoomByType("fit");
    });
  },

  // A label that the stylesheet does not name takes the next colour when it is first drawn.
  colour(style, node) {
    const leaning = node.labels?.find((label) => label.startsWith("LeansTo"));
    const selector = leaning && style.parseSelector(`node.${leaning}`);
    if (!leaning || style.findRule(selector, style.rules)) return;
    const named = style.rules.filter((rule) => /^node\.LeansTo/.test(rule.selector.toString()));
    const shipped = Object.keys(kit.style).filter((name) => name.startsWith("node.LeansTo"));
    const colours = ["f7b267", "8ecdf5", "8fd9b6", "eeb1d5", "f5e97a", "c3b5f2", "f29a8e", "c9b79c"];
    const next = Math.max(named.length - shipped.length, 0) + 2;
    style.changeForSelector(selector, { color: `#${colours[next % colours.length]}` });
  },
};
