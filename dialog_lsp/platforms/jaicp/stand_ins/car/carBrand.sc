# The makes of car that are most common in Russia.
patterns:
    $CarBrand = ((audi/ауди):Audi/
        (bmw/бмв):BMW/
        (chery/чери):Chery/
        (chevrolet/шевроле):Chevrolet/
        (ford/~форд):Ford/
        (geely/джили):Geely/
        (haval/хавал*):Haval/
        (honda/~хонда):Honda/
        (hyundai/хендай/хендэ/хундай):Hyundai/
        (kia/киа):Kia/
        (lada/~лада):Lada/
        (lexus/лексус*):Lexus/
        (mazda/мазд*):Mazda/
        (mercedes/мерседес*):Mercedes/
        (mitsubishi/мицубиси/митсубиси):Mitsubishi/
        (nissan/ниссан*):Nissan/
        (opel/~опель):Opel/
        (peugeot/пежо):Peugeot/
        (renault/рено):Renault/
        (skoda/шкод*):Škoda/
        (subaru/субару):Subaru/
        (suzuki/сузуки):Suzuki/
        (toyota/тойот*):Toyota/
        (volkswagen/фольксваген*):Volkswagen/
        (volvo/вольво):Volvo)
        || converter = function (tree) { return {name: tree.value || tree.text}; }
