// Runs before Neo4j Browser does, and leaves it what it would otherwise have to import.
// `kit` is written beside this file by graphnlp/stores/local_server/browser_kit.py.
(() => {
  const read = (key) => JSON.parse(localStorage.getItem(`neo4j.${key}`));
  const write = (key, value) => localStorage.setItem(`neo4j.${key}`, JSON.stringify(value));
  const change = (key, values) => write(key, { ...read(key), ...values });
  const guide = `:play ${new URL("graphnlp/guide.html", location.href)}`;

  // Once for each release of these files, so that a person's own changes last.
  function furnish() {
    const folder = "graphnlp";
    const queries = { guide: `// Guide\n${guide}`, ...kit.queries };
    const ours = Object.entries(queries).map(([name, content]) => ({
      id: `${folder}-${name}`,
      folder,
      content,
    }));
    const others = (key) => (read(key) ?? []).filter(({ id }) => !id?.startsWith(folder));
    write("documents", [...others("documents"), ...ours]);
    write("folders", [...others("folders"), { id: folder, name: folder }]);
    change("grass", kit.style);
    // autoComplete would join every phrase to every label.
    change("settings", { autoComplete: false, allowCrashReports: false, allowUserStats: false });
    change("udc", { consentBannerShownCount: 5 });
    write("graphnlp", kit.digest);
  }

  // The server may have moved to another port since Browser last signed in.
  function signIn(given) {
    const id = "$$discovery";
    const password = given ?? read("connections")?.connectionsById?.[id]?.password ?? "";
    const login = { id, host: kit.uri, username: kit.username, password, authEnabled: true };
    write("connections", {
      allConnectionIds: [id],
      connectionsById: { [id]: { ...login, authenticationMethod: "NATIVE" } },
    });
  }

  // Any site can link here, so nothing runs unasked but the view, with numbers for parameters.
  function isView(query) {
    const shape = (text) => text.replace(/\$\w+|\[[\d,]*\]|\d+/g, "0");
    return !query.includes("$") && shape(query) === shape(kit.view);
  }

  const query = new URLSearchParams(location.search).get("arg") ?? "";
  const password = new URLSearchParams(location.hash.slice(1)).get("password");
  if (read("graphnlp") !== kit.digest) furnish();
  signIn(password);
  change("settings", { initCmd: isView(query) ? query : guide });
  history.replaceState(null, "", location.pathname + (isView(query) ? "" : location.search));
  // Another server may use this address next.
  addEventListener("pagehide", () => change("settings", { initCmd: ":play start" }));
})();
