// Checks that a view-only table needs nothing that Chromium 76 lacks, by MDN's compatibility data.
//
//     node scripts/old_browser.js FOLDER-WITH-NODE-MODULES [STATIC-FOLDER]

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, resolve } from "node:path";

const CHROMIUM = 76;
const [tools, root = "hub/kemps/web/static"] = process.argv.slice(2);
const require = createRequire(resolve(tools, "index.js"));
const [acorn, walk, cssTree, data] = [
  "acorn",
  "acorn-walk",
  "css-tree",
  "@mdn/browser-compat-data",
].map(require);

// A table is whole without these: decorative motion, and what only a host's page draws.
const OPTIONAL_FILES = ["css/contrast.css", "css/motion.css", "css/handset.css"];
// Likewise. A script must ask whether one exists before it uses it.
const OPTIONAL = ["color-scheme", "text-wrap", ":focus-visible", "wakeLock", "captureStream"];

const has = (feature) =>
  [feature.__compat?.support.chrome ?? []]
    .flat()
    .some(
      ({ version_added: since, version_removed, flags, prefix, alternative_name }) =>
        Number(`${since}`.replace("≤", "")) <= CHROMIUM &&
        !(flags || prefix || alternative_name || Number(version_removed) <= CHROMIUM),
    );
/** For a name that several features share, one is enough. An unknown name is ours. */
const lacks = (features) => features.length > 0 && !features.some(has);

/** Every feature under `tree`, by its own name. */
function byName(tree, found = new Map()) {
  for (const [name, feature] of Object.entries(tree)) {
    if (name === "__compat") continue;
    found.set(name, [...(found.get(name) ?? []), feature]);
    byName(feature, found);
  }
  return found;
}

const faults = [];
const read = (file) => readFileSync(join(root, file), "utf8");
const report = (file, { loc }, what) =>
  OPTIONAL.includes(what) || faults.push(`${file}:${loc.start.line}: ${what}`);

// Scripts

const globals = { ...data.javascript.builtins, ...data.api.Window, ...data.api };
const members = byName({ ...data.javascript.builtins, ...data.api });

/** What has come since ES2019, except class fields, `import()` and `import.meta`. */
function newSyntax(node) {
  if (node.type === "ChainExpression") return "?.";
  if (["??", "??=", "||=", "&&="].includes(node.operator)) return node.operator;
  if (node.type === "MethodDefinition" && node.key.type === "PrivateIdentifier")
    return "a private method";
  if (node.type === "BinaryExpression" && node.left.type === "PrivateIdentifier") return "#x in";
  if (node.type === "StaticBlock") return "a static block";
  if (/[dv]/.test(node.regex?.flags ?? "")) return "a new flag of a regular expression";
  return null;
}

function newName(node, ours) {
  if (node.type === "Identifier" && !ours.has(node.name))
    return Object.hasOwn(globals, node.name) && !has(globals[node.name]) && node.name;
  const member = node.type === "CallExpression" ? node.callee : node;
  if (member.type !== "MemberExpression" || member.property.type !== "Identifier") return null;
  const { object, property, computed } = member;
  const owner = { navigator: "Navigator", document: "Document" }[object.name] ?? object.name;
  const known = [property.name, `${property.name}_static`].map((name) => globals[owner]?.[name]);
  if (computed) return null;
  if (member === node) return !ours.has(owner) && lacks(known.filter(Boolean)) && property.name;
  return !ours.has(property.name) && lacks(members.get(property.name) ?? []) && property.name;
}

function checkScripts(entries) {
  const trees = new Map();
  for (const queue = [...entries]; queue.length; ) {
    const file = queue.pop();
    if (trees.has(file)) continue;
    const options = { sourceType: "module", locations: true, allowAwaitOutsideFunction: false };
    trees.set(file, acorn.parse(read(file), { ecmaVersion: 2024, ...options }));
    for (const { source } of trees.get(file).body)
      if (source) queue.push(relative(root, join(root, dirname(file), source.value)));
  }
  const ours = new Set();
  for (const tree of trees.values()) {
    walk.full(tree, (node) => {
      if (node.type === "MethodDefinition" || node.type === "PropertyDefinition")
        ours.add(node.key.name);
    });
  }
  for (const [file, tree] of trees) {
    const bound = new Set(ours);
    walk.simple(tree, {
      VariablePattern: ({ name }) => bound.add(name),
      ImportSpecifier: ({ local }) => bound.add(local.name),
    });
    walk.fullAncestor(tree, (node, _, above) => {
      const atTop = node.type === "AwaitExpression" && !above.some(({ async }) => async);
      const what = newSyntax(node) || newName(node, bound) || (atTop && "await at the top");
      if (what) report(file, node, what);
    });
  }
}

// Styles

const cssTypes = byName(data.css.types);
const NEW_UNITS = /^(cq\w+|[dsl]v\w+|v[bi]|r?lh|r?cap|r?ic|rex|rch)$/;
const known = (feature) => (feature ? [feature] : []);

function newStyle(node, { declaration, block }) {
  const { name, property, unit } = node;
  switch (node.type) {
    case "Atrule":
      return lacks(known(data.css["at-rules"][name])) && `@${name}`;
    case "Feature":
      return lacks(known(data.css["at-rules"].media[name])) && name;
    case "FeatureRange":
      return "a range in a media query";
    case "NestingSelector":
      return "nesting";
    case "PseudoClassSelector":
    case "PseudoElementSelector": {
      const inside = node.children?.first?.children;
      if (name === "not" && (inside.size > 1 || inside.first.children.size > 1))
        return ":not() of more than one simple selector";
      return lacks(known(data.css.selectors[name])) && `:${name}`;
    }
    case "Function":
      return lacks(cssTypes.get(name) ?? []) && `${name}()`;
    case "Dimension":
      return NEW_UNITS.test(unit) && unit;
    case "Identifier": {
      const owner = declaration?.property;
      if (OPTIONAL.includes(owner)) return null;
      const aligns = /^(align|justify|place)-/.test(owner) && ["start", "end"].includes(name);
      if (aligns && displayOf(block) === "flex") return `${name} in a flex box`;
      return lacks(known(data.css.properties[owner]?.[name])) && `${owner}: ${name}`;
    }
    case "Declaration":
      if (/^(row-|column-)?gap$/.test(property) && displayOf(block) !== "grid")
        return "a gap, in a rule that does not say display: grid";
      return lacks(known(data.css.properties[property])) && property;
  }
}

const displayOf = (block) =>
  block.children
    .toArray()
    .find(({ property }) => property === "display")
    ?.value.children.first.name.replace("inline-", "");

function checkStyles(file) {
  const tree = cssTree.parse(read(file), { positions: true, parseCustomProperty: true });
  cssTree.walk(tree, function (node) {
    const what = newStyle(node, this);
    if (what) report(file, node, what);
  });
}

const page = read("table.html");
const linked = (pattern) => [...page.matchAll(pattern)].map(([, file]) => file);
for (const file of linked(/<script src="static\/(.+?)"/g))
  acorn.parse(read(file), { ecmaVersion: 3 }); // it runs in any browser at all
checkScripts(linked(/<script type="module" src="static\/(.+?)"/g));
for (const file of linked(/"stylesheet" href="static\/(.+?)"/g))
  if (!OPTIONAL_FILES.includes(file)) checkStyles(file);

if (faults.length) {
  console.log(`A television's Chromium ${CHROMIUM} lacks these (docs/web-api.md says what to do):`);
  console.log([...new Set(faults)].join("\n"));
  process.exit(1);
}
