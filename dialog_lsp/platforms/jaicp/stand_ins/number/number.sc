# A number, in digits or in the words of the bot's language.
require: ../common.js
require: numberParts.js

patterns:
    $Number = ($regexp_i<-\d+|\d+[kк]>/[$standInMinus] $standInAmount [$standInSlang]) || converter = standInNumber
    $NumberDigit = $regexp<\d+> || converter = function (tree) { return Number(tree.text); }
    $standInMinus = (минус/minus)
    $standInAmount = ($regexp<\d+|\d{1,3}([.,]\d{3})+>/@duckling.number::found/@duckling.ordinal::found)
    $standInSlang = ((тыщ*/косар*):1000/(лям/ляма/лямов):1000000)
