// What the site's generated pages share. They lie one folder below the site's own.

export function escaped(text) {
  return text.replace(/[<>&"]/g, (symbol) => `&#${symbol.charCodeAt(0)};`);
}

/** `body` and `head` are HTML. */
export function page({ title, body, head = "" }) {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escaped(title)} · Quadlife</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="../manual.css">
${head}
</head>
<body>
<nav aria-label="Site">
<a href="../index.html"><img src="../icon.svg" alt="" width="22" height="22">Quadlife</a>
<a href="../algorithms.html">Guide</a>
<a href="../manual/index.html">Manual</a>
</nav>
<main>
${body}
</main>
</body>
</html>
`;
}
