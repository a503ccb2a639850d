# A Russian first name. A short form is not expanded, and the sex is read off the ending.
patterns:
    $Name = @pymorphy.name
        || converter = function (tree) {
            var name = capitalize($nlp.inflect(tree.text.toLowerCase(), "nomn") || tree.text);
            return {name: name, full: name, sex: /[ая]$/.test(name) ? "ж" : "м"};
        }
