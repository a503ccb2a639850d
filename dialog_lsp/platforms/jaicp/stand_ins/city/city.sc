# The largest cities of Russia and a few abroad, as Russian speakers name them.
require: city.js

patterns:
    $City = ((~москва/мск):moscow /
        ([санкт] ~петербург/~питер/спб):petersburg /
        (~новосибирск):novosibirsk /
        (~екатеринбург/екб):yekaterinburg /
        (~казань):kazan /
        (~нижний ~новгород):nizhny /
        (~челябинск):chelyabinsk /
        (~самара):samara /
        (~омск):omsk /
        (ростов* на дону):rostov /
        (~уфа):ufa /
        (~красноярск):krasnoyarsk /
        (~воронеж):voronezh /
        (~пермь):perm /
        (~волгоград):volgograd /
        (~краснодар):krasnodar /
        (сочи):sochi /
        (~калининград):kaliningrad /
        (~владивосток):vladivostok /
        (~минск):minsk /
        (алматы):almaty /
        (~лондон):london /
        (~париж):paris /
        (~берлин):berlin /
        (~рим):rome /
        (~мадрид):madrid /
        (~стамбул):istanbul /
        (~дубай/дубаи):dubai /
        (~пекин):beijing /
        (токио):tokyo /
        (нью йорк*):newYork)
        || converter = standInCity
