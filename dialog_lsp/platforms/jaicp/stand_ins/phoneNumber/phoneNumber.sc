# A Russian mobile number in digits. Its value is `+7` and ten digits.
# The name of the spoken form is left undeclared, so that a number in words is reported as a gap.
require: ../patterns.sc
require: ../number/number.sc

patterns:
    $mobilePhoneNumber = ($regexp<(\+?7|8)?[ (-]*9([ ()-]*\d){9}>/
        [плюс] [семь/восемь] (девять/девятьсот/девяносто) $mobilePhoneNumberInWords)
        || converter = function (tree) { return "+7" + tree.text.replace(/\D/g, "").slice(-10); }
