// mdream for bench/peers.py:  node mdream.mjs all|main time | stream FILE URL
import { createReadStream, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { htmlToMarkdown, streamHtmlToMarkdown } from "mdream";

const [mode, job, path, origin] = process.argv.slice(2);
const optionsFor = (origin) => (mode === "main" ? { origin, minimal: true, frontmatter: false } : { origin });

if (job === "stream") {
  const html = Readable.toWeb(createReadStream(path));
  for await (const _ of streamHtmlToMarkdown(html, optionsFor(origin)));
} else {
  // Each line of input lists some pages, and is answered by a line with their times and Markdown.
  for await (const line of createInterface({ input: process.stdin })) {
    const results = JSON.parse(line).map(({ file, url }) => {
      const html = readFileSync(file);
      const start = performance.now();
      const markdown = htmlToMarkdown(html.toString(), optionsFor(url));
      return { seconds: (performance.now() - start) / 1000, markdown };
    });
    console.log(JSON.stringify(results));
  }
}
