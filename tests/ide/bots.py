"""Two small bots that use every kind of name. `at` puts the cursor into one."""

ADAPTIVE = """\
//- shop.botproj
//- shop.dialog
{"$kind": "Microsoft.AdaptiveDialog", "id": "shop", "generator": "shop.lg", "triggers": [
  {"$kind": "Microsoft.OnIntent", "intent": "Buy", "condition": "user.age > 17", "actions": [
    {"$kind": "Microsoft.SetProperty", "property": "$size", "value": {"width": 1}},
    {"$kind": "Microsoft.SetProperty", "property": "user.age", "value": "=$size.width"},
    {"$kind": "Microsoft.HttpRequest", "method": "GET", "url": "${turn.results.content}"},
    {"$kind": "Microsoft.BeginDialog", "dialog": "order", "options": {"size": "=dialog.size.width"}}
  ]}
]}
//- dialogs/order.dialog
{"$kind": "Microsoft.AdaptiveDialog", "id": "order", "generator": "order.lg", "triggers": [
  {"$kind": "Microsoft.OnBeginDialog", "actions": [
    {"$kind": "Microsoft.TextInput", "property": "dialog.topping", "prompt": "${Ask(USER.Age)}"}
  ]}
]}
//- shop.en-us.lg
# Ask
- Anything else?
//- dialogs/order.en-us.lg
[import](common.lg) as all
# Ask(age)
- A ${$Size} one, at ${age}? ${all.Bye()}
//- dialogs/order.fr-fr.lg
# Ask(age)
- ${dialog['size']} ?
//- common.lg
# Bye
- Bye
# Thanks
- ${template('Bye')}
//- set.csv
testCase,request,expectedState,preActions
buy,buy,/shop/Buy,
buy,more,/order/BeginDialog,
again,again,/shop/Buy,buy
"""

JAICP = """\
//- chatbot.yaml
entryPoint: main.sc
//- src/main.sc
require: tools.js
patterns:
    $drink = (tea / coffee)
theme: /
    state: Shop
        q!: * $drink *
        script: $session.drink = $parseTree._drink;
        a: One {{ $session.drink }}.
        go!: ./Pay
        state: Pay
            buttons:
                "Back" -> ../../Shop
    state: Help
        q!: help
        script: pay();
//- src/tools.js
function pay() { $reactions.transition("/Shop/Pay"); return $jsapi.context().session.drink; }
//- test/test.xml
<test><test-case><q>tea</q><a class="/Shop"/></test-case></test>
//- test/set.yaml
- {testCase: tea, request: tea, expectedState: /Shop}
- testCase: help
  request: Back
  expectedState: /Shop
  preActions: tea
"""


def at(bot, marked, old=None):
    """`marked` holds a `¦`. It replaces `old`, or else the same text without the mark."""
    old = marked.replace("¦", "") if old is None else old
    assert old in bot
    return bot.replace(old, marked, 1)
