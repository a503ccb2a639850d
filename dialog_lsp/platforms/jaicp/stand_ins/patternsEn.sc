# Everyday English phrases, under the names that bots borrow most.
require: text/text.sc

patterns:
    $AnyWord = $oneWord
    $catchAll = *

    $yes = (yes/yeah/yep/yup/correct/right/exactly)
    $no = (no/nope/nah/not really/not at all)
    $sure = (sure/of course/certainly/definitely/absolutely)
    $agree = (($yes/$sure/ok/okay/all right/alright/fine/[i] agree/go ahead/sounds good) [please/$thanks])
    $disagree = (($no/no way/never/[i] disagree) [$thanks])
    $maybe = (maybe/perhaps/possibly/probably)
    $dontKnow = ([i] ((do not/dont/don't) (know/remember)/[have] no idea/[am] not sure))
    $notNow = (not now/later/another time)

    $hello = ((hello/hi/hey) [there]/greetings/good (morning/afternoon/evening))
    $bye = (bye [bye]/goodbye/good bye/see you [later/soon]/farewell)
    $goodNight = (good night/goodnight/sweet dreams)
    $howAreYou = (how are (you [doing]/things)/how is it going)
    $thanks = (thanks [a lot]/thank you [(very/so) much]/thx)
    $sorry = (sorry/excuse me/[my] apologies)

    $me = (i/me/myself)
    $you = (you/yourself)
    $your = (your/yours)
    $question = (what/who/where/when/why/how/which)
    $tellMe = (tell (me/us))
    $want = (want/wanna/would like/wish)
    $like = (like/love/enjoy)
    $stop = (stop/enough/quit/cancel)
    $continue = (continue/go on/next/proceed)
    $turnOn = ((turn/switch) on/enable)
    $turnOff = ((turn/switch) off/disable)

    $good = (good/great/nice/excellent/wonderful)
    $bad = (bad/awful/terrible/horrible/poor)
    $stupid = (stupid/dumb/silly/idiot)
