// `$jsapi`.
(function (platform) {
    const { ask } = platform, turn = platform.use("turn");
    return {
        $jsapi: platform.service("$jsapi", {
            context: () => turn.context,
            currentTime: () => ask("now"),
            timeForZone: zone => ask("timeForZone", String(zone)),
            dateForZone: (zone, format) => ask("dateForZone", String(zone), String(format)),
            random: sides => ask("roll", Number(sides)),
            log() {},
            bind: options => turn.bind(options.type, options.handler, options.path),
            resolvePath: (base, target) => ask("resolve", String(base), String(target)),
            startSession: () => turn.clearSession(false),
            stopSession: () => turn.clearSession(true),
        }),
    };
})
