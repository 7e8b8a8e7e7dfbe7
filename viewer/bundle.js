// Usage: node bundle.js OUTPUT.cpp
// Makes the viewer one HTML document, and writes it as the source behind apps/maniple/viewer/page.hpp.
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { argv } from "node:process";
import { buildSync } from "esbuild";

function bundle(entry) {
  return buildSync({ entryPoints: [entry], bundle: true, minify: true, target: "es2022", write: false })
    .outputFiles[0].text;
}

function accessor(name, text) {
  const numbers = Buffer.from(text)
    .join(",")
    .replace(/(?:\d+,){32}/g, "$&\n");
  return `std::string_view ${name}() {
  static const unsigned char kBytes[] = {${numbers}};
  return {reinterpret_cast<const char*>(kBytes), sizeof kBytes};
}\n`;
}

const script = bundle("src/main.ts");
const parts = {
  style: `<style>${bundle("src/style.css")}</style>`,
  script: `<script>${script}</script>`,
  // The page's policy lets this one script run, and no other.
  hash: createHash("sha256").update(script).digest("base64"),
};
const [head, tail] = readFileSync("src/index.html", "utf8")
  .split("<!--replay-->")
  .map((half) => half.replace(/<!--(style|script|hash)-->/g, (_, name) => parts[name]));

writeFileSync(
  argv[2],
  `#include "viewer/page.hpp"
namespace maniple::cli {
${accessor("page_head", head)}${accessor("page_tail", tail)}}\n`,
);
