# A Russian mobile number in digits. Its value is `+7` and ten digits.
require: ../patterns.sc
require: ../number/number.sc

patterns:
    $mobilePhoneNumber = $regexp<(\+?7|8)?[ (-]*9([ ()-]*\d){9}>
        || converter = function (tree) { return "+7" + tree.text.replace(/\D/g, "").slice(-10); }
