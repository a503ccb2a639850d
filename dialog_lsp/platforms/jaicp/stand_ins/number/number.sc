# A number, in digits or in the words of the bot's language.
require: ../common.js

patterns:
    $Number = ($NumberDigit::found/@duckling.number::found/@duckling.ordinal::found)
        || converter = function (tree) { return Number(tree.found ? tree.found[0].value : tree.text); }
    $NumberDigit = $regexp<\d+> || converter = function (tree) { return Number(tree.text); }
