// The JavaScript side of the runner: JAICP's variables and services, and the operations that sandbox.py calls.
// It is evaluated afresh for each conversation. Whatever it lacks goes through `gap`, which makes the turn undecided.
(function (settingsJson) {
    const global = globalThis, host = global.host;
    delete global.host;
    const { parse, stringify } = JSON, { assign, create, defineProperty, hasOwn, keys, setPrototypeOf } = Object;
    const settings = parse(settingsJson);

    const NOW = 1736942400000;
    const HOLE = /\{\{((?:(?!\{\{)[^])*?)\}\}(?!\})/g;
    const VARIABLES = ["session", "client", "temp", "request", "response", "parseTree"];
    const NOT_BUILT = ("$nlp $caila $dialer $env $secrets $faq $imputer $integration $mail $pushgate $storage $gpt " +
        "$conversationApi $entities _ moment currentDate parseXml hasOperatorsOnline testMode Java").split(" ");
    // Libraries probe for these to learn where they run, and the language for the last few.
    const PROBED = /^(module|exports|define|window|self|global|require|process|document|then|toJSON)$/;

    const handlers = [], converters = create(null);
    let context = { session: {}, client: {}, injector: settings.injector }, scope = {}, stopped = false, storedPath;

    function gap(name, why) {
        const error = new Error(`${name} is not available`);
        host("gap", stringify([name, why]), String(error.stack));
        throw error;
    }

    const assume = (text, value) => (host("assume", text), value);

    function settle(object, name, value) {
        defineProperty(object, name, { value, writable: true, enumerable: true, configurable: true });
        return value;
    }

    // A property that is computed when read, unless the bot has put its own value there.
    function lazy(object, name, get) {
        defineProperty(object, name, { get, set(value) { settle(this, name, value); }, configurable: true });
    }

    function fallBack(object, missing) {
        const get = (base, name) => typeof name === "symbol" || name in base ? base[name]
            : PROBED.test(name) ? undefined : missing(name);
        return setPrototypeOf(object, new Proxy({}, { get }));
    }

    const service = (name, members, why) => fallBack(members, member => gap(`\`${name}.${member}\``, why));

    function print(value) {
        if (value === undefined) return "";
        if (value === null) return assume("null prints as nothing in `{{ }}`", "");
        return typeof value === "object" ? assume("an object prints as in JavaScript", String(value)) : String(value);
    }

    const expand = text => String(text).replace(HOLE, (_, code) =>
        print(Function(`with (this) return (${code}\n)`).call(scope)));

    function reply(fields) {
        const response = context.response;
        (response.replies ||= []).push(assign({ state: context.currentState }, fields));
        if (fields.type === "text") response.answer = response.answer ? `${response.answer} ${fields.text}` : fields.text;
    }

    function roll(sides) {
        if (!(sides >= 1 && sides < 2 ** 31)) gap(`a random number below ${sides}`);
        return host("roll", Math.floor(sides));
    }

    function clearSession() {
        for (const key of keys(context.session)) delete context.session[key];
    }

    function bind(type, handler, path) {
        handlers.push({ type, handler, path: path || "/" });
    }

    const now = () => assume("the clock stands at 2025-01-15 12:00 UTC", NOW);

    // Local time is UTC, so that a run does not depend on the machine.
    function fixedDate(RealDate) {
        const prototype = RealDate.prototype;
        for (const unit of ["FullYear", "Month", "Date", "Day", "Hours", "Minutes", "Seconds"]) {
            for (const verb of ["get", "set"]) prototype[verb + unit] = prototype[`${verb}UTC${unit}`];
        }
        prototype.getTimezoneOffset = () => 0;
        for (const form of ["", "Date", "Time", "Locale", "LocaleDate", "LocaleTime"]) {
            prototype[`to${form}String`] = () => gap(`\`to${form}String\` of a date`);
        }
        function Date(...parts) {
            const date = new RealDate(parts.length > 1 ? RealDate.UTC(...parts) : parts.length ? parts[0] : now());
            return new.target ? date : String(date);
        }
        return prototype.constructor = assign(Date, { prototype, now, parse: RealDate.parse, UTC: RealDate.UTC });
    }

    function install() {
        const RealDate = Date, ignore = () => {};
        const buttons = type => list => reply({
            type, buttons: [].concat(list).map(button => typeof button === "object" ? button : { text: button }),
        });
        Error.stackTraceLimit = 30;
        Math.random = () => host("fraction");
        lazy(global, "Date", () => settle(global, "Date", fixedDate(RealDate)));
        assign(global, {
            $global: global,
            $injector: settings.injector,
            bind,
            log: ignore,
            toPrettyString: value => assume("`toPrettyString` indents by four spaces", stringify(value, null, 4)),
            capitalize: text => text && text.charAt(0).toUpperCase() + text.slice(1),
            $http: service("$http", { config: ignore }),
            $analytics: fallBack({}, name => name.startsWith("set") ? ignore : gap(`\`$analytics.${name}\``)),
            $reactions: service("$reactions", {
                answer(answer) {
                    reply({ type: "text", text: expand(answer?.value ?? answer) });
                },
                transition(target) {
                    const state = host("resolve", String(context.currentState), expand(target?.value ?? target));
                    context.temp.transition = { state, deferred: !!target?.deferred, stack: new Error().stack };
                },
                buttons: buttons("buttons"),
                inlineButtons: buttons("inlineButtons"),
                image: imageUrl => reply({ type: "image", imageUrl }),
                audio: audioUrl => reply({ type: "audio", audioUrl }),
                timeout: ignore,
                random: roll,
            }),
            $jsapi: service("$jsapi", {
                context: () => context,
                currentTime: now,
                random: roll,
                log: ignore,
                bind: options => bind(options.type, options.handler, options.path),
                resolvePath: (base, target) => host("resolve", String(base), String(target)),
                startSession() { clearSession(); stopped = false; },
                stopSession() { clearSession(); stopped = true; },
            }),
        });
        for (const name of NOT_BUILT) lazy(global, name, () => gap(`\`${name}\``));
        for (const name of [...VARIABLES, "context"]) {
            lazy(global, `$${name}`, () => gap(`\`$${name}\``,
                `is used outside a state's tags, where the platform may lack it; use \`$jsapi.context()\``));
        }
        for (const name of keys(settings.unavailable)) {
            lazy(global, name, () => gap(`\`${name}\``, settings.unavailable[name]));
        }
        for (const name of settings.data) lazy(global, name, () => settle(global, name, parse(host("data", name))));
        if (!settings.configured) service("$injector", settings.injector, "would come from chatbot.yaml; add that file");
        if (settings.shorthand) global.$ = fallBack({}, name => context[name]);
        if (settings.supplier) {
            global.$converters = service("$converters", {}, settings.supplier);
            // Scripts test `$global.name` before they set it, so only a bare name counts as a use.
            global.$global = new Proxy(global, {
                get: (_, name) => typeof name === "symbol" || hasOwn(global, name) || name in {} ? global[name]
                    : assume(`no missing module defines \`$global.${name}\``),
                set: (_, name, value) => Reflect.set(global, name, value),
            });
            fallBack(global, name => gap(`\`${name}\``, settings.supplier));
        }
    }

    // Nashorn calls an object's `__noSuchProperty__` for a property that it lacks.
    function emulateHooks() {
        for (const name of settings.hooks ? keys(global) : []) {
            const object = Object.getOwnPropertyDescriptor(global, name).value;
            if (object && hasOwn(object, "__noSuchProperty__")) fallBack(object, key => object.__noSuchProperty__(key));
        }
    }

    function begin(query, path) {
        const request = service("$request", { query, event: undefined, targetState: undefined, channelType: "bot_scorer_api", data: {} });
        for (const name of ["channelUserId", "botId", "questionId"]) {
            lazy(request, name, () => assume(`\`$request.${name}\` is "test"`, "test"));
        }
        const { session, client, injector } = context;
        context = { session, client, injector, request, temp: {}, response: {} };
        for (const name of ["entities", "nluResults", "nBest", "nBestPatterns", "nBestIntents", "contextHistory"]) {
            lazy(context, name, () => gap(`\`$context.${name}\``));
        }
        lazy(context, "testContext", () => assume("`$context.testContext` is not set in a dialog set's run"));
        defineProperty(session, "contextPath", { value: storedPath = path, writable: true, configurable: true });
        stopped = false;
    }

    function enter() {
        scope = { $context: context };
        for (const name of VARIABLES) scope[`$${name}`] = context[name];
    }

    function grow({ children, ...node }) {
        const grown = children.map(grow);
        for (const child of grown) {
            (hasOwn(node, child.tag) && Array.isArray(node[child.tag]) ? node[child.tag] : node[child.tag] = []).push(child);
            if (!hasOwn(node, `_${child.tag}`)) node[`_${child.tag}`] = child.value === undefined ? child.text : child.value;
        }
        for (const child of grown) {
            for (const key of keys(child)) if (key[0] === "_" && !hasOwn(node, key)) node[key] = child[key];
        }
        if (node.pattern in converters) node.value = converters[node.pattern](node, context);
        if (node.tag === "root" && hasOwn(node, "value")) node._Root = node.value;
        return node;
    }

    function hear(news) {
        if ("request" in news) begin(news.request, news.context);
        if ("request" in news || news.entered) enter();
        context.currentState = news.state;
        context.contextPath = news.context;
        if (news.tree) scope.$parseTree = context.parseTree = grow(news.tree);
        news.replies.forEach(reply);
    }

    const operations = {
        file: emulateHooks,
        convert() {},  // Hearing of the parse tree is what runs the converters.
        init(code) { code.call({}).call(global); emulateHooks(); },
        inject(code) { assign(settings.injector, code.call({})()); },
        converter(code, pattern) { converters[pattern] = code.call({})(); },
        script(code) {
            const { $session, $client } = scope;
            code.call(scope)();
            if (scope.$session !== $session || scope.$client !== $client) {
                assume("assigning to `$session` or `$client` itself leaves the stored data as it was");
            }
        },
        test: code => !!code.call(scope)(),
        print: code => print(code.call(scope)()),
        label(code) {
            const label = code.call(scope)();
            return expand(label?.text ?? label);
        },
        handle(_, { type, path, error }) {
            if (error) context.exception = { message: error };
            const bound = handlers.filter(each => each.type === type && path.startsWith(each.path));
            for (const { handler } of bound) handler(context);
            const target = context.temp.targetState ?? context.request.targetState;
            delete context.temp.targetState;
            context.request.targetState = undefined;
            return { ran: bound.length > 0, target: target ? String(target) : null, query: String(context.request.query) };
        },
        // The platform stores both between requests as JSON.
        finish() {
            const path = context.session?.contextPath;
            context.session = stopped ? {} : parse(stringify(context.session ?? {}));
            context.client = parse(stringify(context.client ?? {}));
            return { replies: context.response.replies, stopped, moved: path !== storedPath && path };
        },
    };

    install();
    return function (operation, json, code) {
        const [news, argument] = parse(json);
        hear(news);
        const value = operations[operation](code, argument);
        const transition = context.temp.transition;
        delete context.temp.transition;
        return stringify([value, transition && assign({}, transition), handlers.map(each => each.type)]);
    };
})
