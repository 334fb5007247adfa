// Turns the README and docs/ into web pages, in the folder that it is given.
// A line `<!-- live: FRAGMENT -->` becomes that link's scene, playing in the page, in place of any picture before it.

import { cpSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path/posix";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

const folder = process.argv[2];
const sources = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const pageOf = (source) => (source === "README.md" ? "index.html" : `${path.basename(source, ".md")}.html`);
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");

/** Where a link leads on the site. A file that is no page is copied there. */
function onSite(href, source) {
  if (/^(#|\w+:)/.test(href)) return href;
  const [file, anchor] = href.split("#");
  const target = path.join(path.dirname(source), file);
  if (sources.includes(target)) return pageOf(target) + (anchor ? `#${anchor}` : "");
  // Browsers show text, and would download a file of a kind that they do not know.
  const name = /\.(png|gif|svg)$/.test(target) ? path.basename(target) : `${target.replaceAll("/", "-")}.txt`;
  cpSync(target, path.join(folder, name));
  return name;
}

function html(markdown, source) {
  const live = (_, fragment) =>
    `<figure><iframe src="../#${escaped(fragment)}&amp;embed" title="A live scene" loading="lazy"></iframe>` +
    `<figcaption>This scene is live. <a href="../#${escaped(fragment)}">Open it in the program.</a></figcaption></figure>`;
  const walkTokens = (token) => {
    if (token.type === "link" || token.type === "image") token.href = onSite(token.href, source);
  };
  return new Marked(gfmHeadingId(), { walkTokens }).parse(
    markdown.replace(/(?:^!\[.*\n\n)?^<!-- live: (.*) -->$/gm, live),
  );
}

mkdirSync(folder, { recursive: true });
cpSync("web/manual.css", path.join(folder, "manual.css"));
// The README's table of pages is the table of contents.
const rows = readFileSync("README.md", "utf8").matchAll(/^\| (.*?) \| (\[.*) \|$/gm);
const contents = [...rows].map(
  ([, aim, links]) =>
    `**To ${aim}**\n\n${links
      .split(/(?<=\)), /)
      .map((link) => `- ${link}\n`)
      .join("")}`,
);
for (const source of sources) {
  const markdown = readFileSync(source, "utf8");
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(markdown.match(/^# (.*)/)[1])}</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="manual.css">
<header><a href="index.html">The manual of overrule</a> <a class="run" href="../">Run it</a></header>
<main>${html(markdown, source)}</main>
<nav>${html(contents.join("\n"), "README.md")}</nav>
`;
  writeFileSync(path.join(folder, pageOf(source)), page);
}
