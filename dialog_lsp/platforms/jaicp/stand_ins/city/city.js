// The value of `$City`.

function standInCity(tree) {
    var row = {
        moscow: ["Москва", 55.76, 37.62, "RU", "Europe/Moscow"],
        petersburg: ["Санкт-Петербург", 59.94, 30.31, "RU", "Europe/Moscow"],
        novosibirsk: ["Новосибирск", 55.03, 82.92, "RU", "Asia/Novosibirsk"],
        yekaterinburg: ["Екатеринбург", 56.84, 60.61, "RU", "Asia/Yekaterinburg"],
        kazan: ["Казань", 55.79, 49.12, "RU", "Europe/Moscow"],
        nizhny: ["Нижний Новгород", 56.33, 44.0, "RU", "Europe/Moscow"],
        chelyabinsk: ["Челябинск", 55.16, 61.4, "RU", "Asia/Yekaterinburg"],
        samara: ["Самара", 53.2, 50.15, "RU", "Europe/Samara"],
        omsk: ["Омск", 54.99, 73.37, "RU", "Asia/Omsk"],
        rostov: ["Ростов-на-Дону", 47.23, 39.72, "RU", "Europe/Moscow"],
        ufa: ["Уфа", 54.74, 55.97, "RU", "Asia/Yekaterinburg"],
        krasnoyarsk: ["Красноярск", 56.01, 92.87, "RU", "Asia/Krasnoyarsk"],
        voronezh: ["Воронеж", 51.67, 39.18, "RU", "Europe/Moscow"],
        perm: ["Пермь", 58.01, 56.25, "RU", "Asia/Yekaterinburg"],
        volgograd: ["Волгоград", 48.71, 44.51, "RU", "Europe/Volgograd"],
        krasnodar: ["Краснодар", 45.04, 38.98, "RU", "Europe/Moscow"],
        sochi: ["Сочи", 43.59, 39.72, "RU", "Europe/Moscow"],
        kaliningrad: ["Калининград", 54.71, 20.51, "RU", "Europe/Kaliningrad"],
        vladivostok: ["Владивосток", 43.12, 131.89, "RU", "Asia/Vladivostok"],
        minsk: ["Минск", 53.9, 27.56, "BY", "Europe/Minsk"],
        almaty: ["Алматы", 43.24, 76.89, "KZ", "Asia/Almaty"],
        london: ["Лондон", 51.51, -0.13, "GB", "Europe/London"],
        paris: ["Париж", 48.86, 2.35, "FR", "Europe/Paris"],
        berlin: ["Берлин", 52.52, 13.4, "DE", "Europe/Berlin"],
        rome: ["Рим", 41.9, 12.5, "IT", "Europe/Rome"],
        madrid: ["Мадрид", 40.42, -3.7, "ES", "Europe/Madrid"],
        istanbul: ["Стамбул", 41.01, 28.98, "TR", "Europe/Istanbul"],
        dubai: ["Дубай", 25.2, 55.27, "AE", "Asia/Dubai"],
        beijing: ["Пекин", 39.9, 116.41, "CN", "Asia/Shanghai"],
        tokyo: ["Токио", 35.68, 139.69, "JP", "Asia/Tokyo"],
        newYork: ["Нью-Йорк", 40.71, -74.01, "US", "America/New_York"]
    }[tree.value] || [capitalize(tree.text)];
    return {name: row[0], lat: row[1], lon: row[2], country: row[3], timezone: row[4]};
}
