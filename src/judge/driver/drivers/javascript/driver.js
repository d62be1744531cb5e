// This is joined into one line, so every statement needs its semicolon.

// Node's names are reached the long way, since the solution may reuse them.
function spragueStart() {
  const { stdout, stderr } = globalThis.process;
  stdout.spragueWrite = stdout.write;
  stdout.write = (...parts) => stderr.write(...parts);
}

// Each row of `functions` has a name, the types of the parameters, that of the answer, and the call itself.
async function spragueFinish(kind, longs, functions) {
  const { process, BigInt } = globalThis;
  // A list is read and written as a tree whose nodes have one link.
  const linksOf = { ListNode: ["next"], TreeNode: ["left", "right"] };
  // The solution may be either kind of module, so nothing is imported.
  let input = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) input += chunk;

  // An integer that a number might round is kept as a string.
  const hasLongs = functions.some((row) => row[1].some(([scalar]) => scalar === "long"));
  const quote = (token) => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token);
  if (hasLongs && /\d{16}/.test(input)) input = input.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|[-\d][\d.eE+-]*/g, quote);
  const lines = input.split("\n").filter((line) => line.trim()).map((line) => JSON.parse(line));
  const rowOf = (label) => functions.find((row) => row[0] === label);
  const calls = kind === "class" ? lines[0].map((label, at) => [rowOf(label), lines[1][at]]) : [[functions[0], lines]];
  const isLarge = (value) => (Array.isArray(value) ? value.some(isLarge) : !Number.isSafeInteger(Number(value)));
  const hasLarge = ([row, values]) => row[1].some(([scalar], at) => scalar === "long" && isLarge(values[at]));
  const big = longs === "bigint" || (longs === "exact" && calls.some(hasLarge));

  // The first nodes that were read. A later value may name one of them.
  let first;
  const read = (value, scalar, depth) => {
    const links = linksOf[scalar];
    if (!links && !(hasLongs && (scalar === "long" || scalar === "double"))) return value;
    if (depth) return value.map((item) => read(item, scalar, depth - 1));
    if (!links) return big && scalar === "long" ? BigInt(value) : Number(value);
    if (typeof value === "number") return first.find((node) => node?.val === value);
    const make = scalar === "ListNode" ? ListNode : TreeNode;
    const nodes = value.map((item) => (item === null ? null : new make(item)));
    let next = 1;
    for (const node of nodes) if (node) for (const link of links) node[link] = nodes[next++] ?? null;
    if (kind === "cycle" && lines[1] >= 0) nodes[nodes.length - 1].next = nodes[lines[1]];
    first ??= nodes;
    return nodes[0] ?? null;
  };

  // Brent's method, down each path from the root. Two parents may share a child.
  const hasCycle = (root, links) => {
    for (const open = [[root, null, 1]]; open.length; ) {
      const [node, mark, depth] = open.pop();
      if (node === mark) return true;
      for (const link of links) if (node[link]) open.push([node[link], depth & (depth - 1) ? mark : node, depth + 1]);
    }
    return false;
  };

  const nodesToJson = (root, links) => {
    if (root === null || root === undefined) return kind === "node" ? "null" : "[]";
    if (root.val === undefined) return JSON.stringify(Array.isArray(root) ? "an array" : String(root));
    if (kind === "node") return JSON.stringify(root.val);
    if (hasCycle(root, links)) return '"cycle"';
    const nodes = [root];
    for (const node of nodes) if (node) for (const link of links) nodes.push(node[link]);
    while (!nodes[nodes.length - 1]) nodes.pop();
    return JSON.stringify(nodes.map((node) => (node ? node.val : null)));
  };

  const toJson = (value, scalar, depth) => {
    if (scalar === "void") return "null";
    if (kind === "cycle" && scalar === "ListNode") return (value ?? null) !== null && !first.includes(value) ? '"a new node"' : String(first.indexOf(value));
    if (depth === 0 && linksOf[scalar]) return nodesToJson(value, linksOf[scalar]);
    if (typeof value === "string") return JSON.stringify(value);
    const isPlain = (item) => typeof item === "number" && scalar !== "long";
    if (Array.isArray(value) && value.every(isPlain)) return JSON.stringify(value);
    if (value?.[Symbol.iterator]) return `[${Array.from(value, (item) => toJson(item, scalar, depth - 1)).join(",")}]`;
    // A large number would be printed with zeros for its last digits.
    return String(scalar === "long" && Number.isInteger(value) ? BigInt(value) : value);
  };

  let instance;
  const answers = calls.map(([[, parameters, answer, call], given]) => {
    const values = parameters.map((type, at) => read(given[at], ...type));
    const result = call(values, instance);
    instance ??= result;
    if (kind === "prefix") return `${result}, ${toJson(values[0], ...answer)}`;
    return toJson(kind === "void" ? values[0] : result, ...answer);
  });
  process.stdout.spragueWrite((kind === "class" ? `[${answers.join(",")}]` : answers[0]) + "\n");
}
