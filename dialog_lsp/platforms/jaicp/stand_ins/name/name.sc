# A Russian first name. A short form is not expanded, and the sex is read off the ending.
patterns:
    $Name = @pymorphy.name::found
        || converter = function (tree) {
            var name = capitalize(tree.found ? tree.found[0].value : tree.text);
            return {name: name, full: name, sex: /[ая]$/.test(name) ? "ж" : "м"};
        }
