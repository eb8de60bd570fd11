"""Renew data/neo4j-jars.lock. Needs Maven: python scripts/lock_neo4j_jars.py [NEO4J_VERSION]"""

import argparse
import hashlib
import re
import subprocess
import tempfile
from pathlib import Path

LOCK = Path(__file__).parent.parent / "data" / "neo4j-jars.lock"
LIST_GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:list"
POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>graphnlp</groupId><artifactId>local-server</artifactId><version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{neo4j}</version>
    </dependency>
    <dependency>
      <groupId>org.neo4j.client</groupId><artifactId>neo4j-browser</artifactId>
      <version>{browser}</version>
    </dependency>
  </dependencies>
</project>
"""
# Maven prints group:artifact:jar[:classifier]:version:scope:path.
LISTED = re.compile(
    r"(?P<name>[\w.-]+:[\w.-]+):jar(?P<classifier>:[\w.-]+)?:(?P<version>[\w.-]+)"
    r":(?:compile|runtime):(?P<path>.+?\.jar)\b(?= |$)",
    re.MULTILINE,
)


def list_jars(neo4j: str, browser: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(POM.format(neo4j=neo4j, browser=browser))
        options = ["-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename", "-DoutputFile=out"]
        subprocess.run(["mvn", "-B", "-q", LIST_GOAL, *options], cwd=folder, check=True)
        return Path(folder, "out").read_text()


def lock_line(jar: re.Match[str]) -> str:
    digest = hashlib.sha256(Path(jar["path"]).read_bytes()).hexdigest()
    return f"{jar['name']}:{jar['version']}{jar['classifier'] or ''} {digest}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("neo4j", nargs="?", default="2026.10.2")
    parser.add_argument("--browser", default="5.24.0")
    versions = parser.parse_args()
    listing = list_jars(versions.neo4j, versions.browser)
    header = "# group:artifact:version[:classifier] SHA-256, from scripts/lock_neo4j_jars.py\n"
    LOCK.write_text(header + "".join(sorted(map(lock_line, LISTED.finditer(listing)))))


if __name__ == "__main__":
    main()
