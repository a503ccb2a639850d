// The value of `$Number`.

function standInNumber(tree) {
    if (!tree.standInAmount) return Number(tree.text.replace(/[kк]$/i, "000"));
    var amount = tree.standInAmount[0];
    var inDigits = /^(\d+|\d{1,3}([.,]\d{3})+)$/.test(amount.text);
    var count = Number(inDigits ? amount.text.replace(/\D/g, "") : amount.found[0].value);
    return (tree.standInMinus ? -count : count) * (tree.standInSlang ? Number(tree.standInSlang[0].value) : 1);
}
