// The services that only report. Their calls are recorded; a method that has to answer needs a mock.
(function (platform) {
    const { ask } = platform, turn = platform.use("turn");
    const ANSWERS = /^(get|is|has|join)/;
    let events = 0;

    function reporter(service, members) {
        return platform.fallBack(members, method => {
            const name = `${service}.${method}`;
            if (ANSWERS.test(method)) return platform.use("cloud").mocked(name);
            return (...parts) => { ask("record", name, parts); };
        });
    }

    function send(mail) {
        ask("record", "$mail.send", [mail]);
        return platform.assume("the mail is sent", { status: "OK" });
    }

    return {
        $analytics: reporter("$analytics", {}),
        $dialer: reporter("$dialer", {
            hangUp(text) {
                if (text) turn.reply({ type: "text", text: String(text) });
                turn.reply({ type: "hangup" });
            },
        }),
        $mail: reporter("$mail", {
            send,
            sendMessage: (to, subject, content) => send({ to, subject, content }),
        }),
        $pushgate: reporter("$pushgate", {
            createEvent(...parts) {
                ask("record", "$pushgate.createEvent", parts);
                return { id: `event-${++events}` };
            },
            createPushback: () => platform.use("cloud").mocked("$pushgate.createPushback")(),
        }),
    };
})
