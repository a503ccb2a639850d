// `$context.nluResults`, of which only the selected result is known here.
(function (platform) {
    const DOUBT = "`$context.nluResults` lists only the selected result, with a made-up score; "
        + "check this step on the platform";
    let known, results;

    function build({ target, intent, event }) {
        const { parseTree, contextPath } = platform.use("turn").context;
        const ruleType = event ? "event" : intent ? "intent" : "pattern";
        const selected = { clazz: target, ruleType, fromState: contextPath, pt: parseTree };
        if (intent) selected.debugInfo = { intent };
        platform.lazy(selected, "score", () => (platform.ask("doubt", DOUBT), event ? 0 : 1));
        const all = { selected };
        for (const kind of ["pattern", "intent", "example"]) {
            const list = () => (platform.ask("doubt", DOUBT), kind === ruleType ? [selected] : []);
            platform.once(all, `${kind}s`, list);
        }
        return all;
    }

    return {
        of(route) {
            if (route !== known) results = build(known = route);
            return results;
        },
    };
})
