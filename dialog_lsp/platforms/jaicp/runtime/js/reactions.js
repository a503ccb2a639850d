// `$reactions`.
(function (platform) {
    const { ask } = platform, turn = platform.use("turn"), { reply, expand } = turn;
    const resolve = target => ask("resolve", String(turn.context.currentState), expand(target));

    const buttons = type => list => reply({
        type,
        buttons: [].concat(list).map(button => typeof button === "object" ? button : { text: button }),
    });

    function media(type) {
        return source => {
            const { value, ...rest } = typeof source === "object" ? source : { value: source };
            reply({ type, [`${type}Url`]: value, ...rest });
        };
    }

    return {
        $reactions: platform.service("$reactions", {
            answer(answer) {
                const { value, ...rest } = answer?.value === undefined ? { value: answer } : answer;
                reply({ ...rest, type: "text", text: expand(value) });
            },
            transition(target) {
                const state = resolve(target?.value ?? target), deferred = !!target?.deferred;
                turn.context.temp.transition = { state, deferred, stack: new Error().stack };
            },
            timeout({ interval, targetState }) {
                interval = ask("seconds", interval);
                reply({ type: "timeout", interval, targetState: resolve(targetState) });
            },
            buttons: buttons("buttons"),
            inlineButtons: buttons("inlineButtons"),
            image: media("image"),
            audio: media("audio"),
            video: media("video"),
            location: (lat, lon) => reply({ type: "location", lat, lon }),
            random: sides => ask("roll", Number(sides)),
            newSession: options => ask("restart", { ...options }),
        }),
    };
})
