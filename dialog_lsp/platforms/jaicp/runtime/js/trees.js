// Turns a match into `$parseTree`: runs the converters and adds the `_name` shortcuts.
(function (platform) {
    const { hasOwn, keys } = Object, turn = platform.use("turn");

    function grow({ children = [], converted, ...node }) {
        const grown = children.map(grow);
        for (const child of grown) {
            const { tag, value, text } = child;
            if (!hasOwn(node, tag) || !Array.isArray(node[tag])) node[tag] = [];
            node[tag].push(child);
            if (!hasOwn(node, `_${tag}`)) node[`_${tag}`] = value === undefined ? text : value;
        }
        for (const child of grown) {
            for (const key of keys(child)) if (key[0] === "_" && !hasOwn(node, key)) node[key] = child[key];
        }
        if (converted) node.value = platform.code("converter", node.pattern).call({})()(node, turn.context);
        if (node.tag === "root" && hasOwn(node, "value")) node._Root = node.value;
        return node;
    }

    return { grow };
})
