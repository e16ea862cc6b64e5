"""Words that say nothing about a topic, in lower case and without accents."""

_SPACED = """
a about above after again against all also am an and another any anything are aren around as at be because
been before being below between both but by can cannot could couldn did didn do does doesn doing don down
during each either else ever every few for from had hadn has hasn have haven having he her here hers herself
him himself his how however i if in into is isn it its itself just ll me might more most much must my myself
no nor not of off on once only onto or other our ours out over own per re really same shall she should
shouldn so some someone something somewhere such than that the their theirs them themselves then there these
they this those through to too under until up upon us ve versus very via vs was wasn we were weren what
whatever when where whether which while who whom whose why will with within without would wouldn yet you your
yours

aber als auch auf aus bei beim bin bis das dass dem den der des die diese dieser dieses durch ein eine einem
einen einer eines er es fur gibt habe haben hatte ich ihr im ist kann mein meine mich mir mit nach nicht noch
oder ohne sich sie sind uber um und uns vom von vor warum welche welcher wenn wer wie wir wird wo zu zum zur

au aux avec ce ces cet cette chez comment dans de du elle en est et etait il je la le les leur ma mais mes
mon ne nous ou pas pour pourquoi qu que quel quelle quels qui quoi sa sans se ses sont sur un une vous

al como con cual cuando del donde el ella entre esa ese esta este estaba fue las lo los mas mi mis para pero
por porque sobre su sus una uno unos

alla alle che chi cosa da dal dalla degli dei della delle di gli nel nella non perche piu quale quello questo
sono sul sulla tra

ao aos das dos em essa esse eu foi isso meu minha na nao nas nos onde os pela pelo qual sao uma

aan bij dat een het hoe ik met naar niet voor waar wat zijn
adalah atau dan dari dengan ini itu untuk yang

без был была были было вы где да для до его ее если есть же за из или как когда кто ли мне мои моя мы на не
но об он она они от по под почему при про со так также то тот уже чем что это эта этот
"""

SPACED = frozenset(_SPACED.split())

# These are cut out of a run, so that no pair of characters straddles one.
_UNSPACED = """
为什么 為什麼 怎么样 怎麼樣 有没有 有沒有 是不是 什么 什麼 怎么 怎麼 怎样 如何 哪里 哪裡 哪个 哪個 哪些
那个 那個 这个 這個 那篇 这篇 那些 这些 一个 一個 一篇 一下 我们 我們 关于 關於 有关 有關 可以 应该 多少
以及 还是 還是 或者 的 了 吗 嗎 呢 吧 我 你 について における に関する どうやって でしょうか ください
ましたか ました ません ですか でした だっけ という として している された される できる します ます です
する した して ない いる ある あの この その どの どこ いつ なぜ どう から まで より など とは には では
への との での ため こと もの って
"""

UNSPACED = _UNSPACED.split()

PARTICLES = "のはがをにでともへやかな"
"""Japanese, at the edge of a run of hiragana."""
