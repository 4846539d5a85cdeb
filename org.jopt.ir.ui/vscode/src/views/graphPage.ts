import { randomUUID } from "node:crypto";

/** The graph's page. It holds no text from a file: that arrives in messages and stays text. */
export function graphPage(script: string, style: string): string {
  const nonce = randomUUID();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${policy}">
  <title>Graph</title>
  <link rel="stylesheet" nonce="${nonce}" href="${style}">
</head>
<body data-vscode-context='{"preventDefaultContextMenuItems": true}'>
  <header>
    <h1 id="function"></h1>
    <nav aria-label="Kind of graph">
      <button id="flow" aria-pressed="true">Control flow</button>
      <button id="dominators" aria-pressed="false">Dominators</button>
    </nav>
    <nav aria-label="Zoom">
      <button id="zoom-out" title="Zoom out (-)" aria-label="Zoom out">−</button>
      <button id="zoom-in" title="Zoom in (+)" aria-label="Zoom in">+</button>
      <button id="fit" title="Show the whole graph (0)">Fit</button>
    </nav>
  </header>
  <svg id="canvas" tabindex="0" role="group" aria-label="Blocks"><g id="scene"></g></svg>
  <footer id="caption" role="status"></footer>
  <script nonce="${nonce}" src="${script}"></script>
</body>
</html>`;
}
