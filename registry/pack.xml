<?xml version="1.0" encoding="UTF-8"?>
<catalogue id="pack">
  <title><en>Packs of equally likely pieces</en><zh>等概率的卡包与贴纸</zh></title>
  <about>
    <en>
A set has `kinds` pieces, all equally likely. A pack has `size` slots. Each slot is filled, with chance
`fill`, by a piece that is not yet in this pack. The player owns `have` different pieces, and is done at
`any`. T is the number of packs.

- With `size` left off, this is the classic coupon collector: `PACKEXP(5)` is 11.42.
- `any` counts all the different pieces owned, `have` included. A `have` of `any` or more is already done.
- Use `fill` for a chest whose rolls are mostly something else. `total` does not apply: write 1/102 or 10%.
  A blank cell arrives as 0, which never fills a slot.
- `size`, `have` and `any` above `kinds` are `#NUM!`.
- There is no worst case, unless one full pack is enough.
- For unequal rates, or packs that may repeat a piece, use COUPON with `rolls`. Where duplicates buy the
  missing pieces, use SHARD.
    </en>
    <zh>
一套共 `kinds` 种，每种概率相同。一包有 `size` 个位置，每个位置以 `fill` 的概率开出一件，同一包内不重复。玩家已有 `have` 种，集到 `any` 种即达成。T 是开包数。

- 省略 `size` 就是经典的集卡问题：`PACKEXP(5)` 是 11.42。
- `any` 指总共拥有的种数，包含 `have`。`have` 不小于 `any` 时已经达成。
- 宝箱的判定多数时候出别的东西，请用 `fill`。这里没有 `total`，请写 1/102 或 10%。引用空白单元格得到的是 0，即永远开不出。
- `size`、`have`、`any` 大于 `kinds` 时返回 `#NUM!`。
- 除非一整包就够，否则没有最坏情况。
- 概率不等，或同一包内可能重复的，请用 COUPON 和它的 `rolls`；重复件可以兑换缺件的，请用 SHARD。
    </zh>
  </about>
  <method>
    <en>
The number of pieces owned is a Markov chain. With m of N missing, a pack brings j new ones with chance

    Σ Binomial(k; size, fill) Hypergeometric(j; N, m, k), over the k slots filled.

It steps only by packs that hold a piece missing at the start, so a small `fill` costs nothing. One sweep over its states gives
the mean and the variance, with no subtraction. PROB walks the chain and averages over the binomial number of such packs.

Once most players are done, inclusion and exclusion replaces the walk (Stadje, 1990), but only where its own terms show that it
does not cancel. With r − 1 pieces to spare, and q(j) the chance that a pack holds none of j given pieces,

    1 − PROB(n) = Σ (−1)^(j − r) C(j − 1, r − 1) C(m, j) q(j)^n, over j ≥ r.
    </en>
    <zh>
已有的种数是一条马尔可夫链。共 N 种、还缺 m 种时，一包带来 j 种新件的概率是

    Σ Binomial(k; size, fill) Hypergeometric(j; N, m, k)，对出货的位置数 k 求和

只有含开局时所缺件的包才算一步，所以 `fill` 再小也不增加计算量。对各状态扫描一遍即得期望和方差，全程不做减法。PROB 沿链递推，再按这类包的个数（二项分布）加权平均。

多数玩家已达成之后改用容斥公式（Stadje，1990），但仅限于各项本身表明不会相消的情形。若可以不要其中 r − 1 种，q(j) 为一包不含指定 j 种中任何一种的概率，则

    1 − PROB(n) = Σ (−1)^(j − r) C(j − 1, r − 1) C(m, j) q(j)^n，对 j ≥ r 求和
    </zh>
  </method>
  <limit functions="PACK PACKMODEL">
    <en>10,000 kinds, with any size and fill.</en>
    <zh>一万种，每包件数和出货率不限。</zh>
  </limit>
  <limit functions="PACKEXP PACKSD">
    <en>10 million kinds, with packs of up to ten.</en>
    <zh>每包不超过十件时一千万种。</zh>
  </limit>
  <limit functions="PACKPROB PACKINV">
    <en>30,000 kinds, with packs of up to ten.</en>
    <zh>每包不超过十件时三万种。</zh>
  </limit>
  <limit functions="PACKSIM">
    <en>A billion pieces over all its runs, where every slot is filled.</en>
    <zh>每个位置必定出货时，所有轮次合计十亿件。</zh>
  </limit>

  <argument id="kinds" type="count" least="1">
    <en>How many different pieces the set has. All are equally likely.</en>
    <zh name="种数">一套共有多少种，每种概率相同。</zh>
  </argument>
  <argument id="size" type="count" default="1" zero="default">
    <en>How many slots a pack has. No piece comes twice in one pack. 1 if left off.</en>
    <zh name="每包件数">一包有几个位置，同一包内不重复。省略时为 1。</zh>
  </argument>
  <argument id="have" type="count" default="0">
    <en>How many different pieces the player already owns. 0 if left off.</en>
    <zh name="已有种数">玩家已经有多少种。省略时为 0。</zh>
  </argument>
  <argument id="any" type="count" default="none" zero="default">
    <en>How many different pieces are enough, those already owned included. All if left off.</en>
    <zh name="目标种数" also="任意几种">集到多少种即达成，包含已有的。省略时为集齐全部。</zh>
  </argument>
  <argument id="fill" type="chance" default="1">
    <en>The chance that a slot holds a piece of the set. 100% if left off.</en>
    <zh name="出货率">每个位置开出套装中某一件的概率。省略时为 100%。</zh>
  </argument>

  <family name="PACK" arguments="kinds size have any fill">
    <what><en>number of packs to collect equally likely pieces</en><zh>集齐等概率套装所需的开包数</zh></what>
    <example question="EXP" formula="PACKEXP(682,5)" result="966.4008676042316">
      <en>The 2018 World Cup album: 682 stickers, five to a pack.</en>
      <zh>2018 年世界杯贴纸册：共 682 张，每包五张。</zh>
    </example>
    <example question="EXP" formula="PACKEXP(24,7,,,1/102)" result="1319.2645982328481">
      <en>Barrows in Old School RuneScape: 24 pieces, and seven rolls a chest at 1/102.</en>
      <zh>Old School RuneScape 的 Barrows：共 24 件，每个宝箱判定七次，每次 1/102。</zh>
    </example>
    <example question="SD" formula="PACKSD(30,4,10,25)" result="2.108333550014807">
      <en>From 10 cards of 30 to any 25, with four to a pack.</en>
      <zh>共 30 张，每包四张，从已有 10 张集到任意 25 张。</zh>
    </example>
    <example question="PROB" formula="PACKPROB(6,6)" result="0.015432098765432098">
      <en>Six throws of a die show all six faces.</en>
      <zh>掷六次骰子，六个面各出现一次的概率。</zh>
    </example>
    <example question="INV" formula="PACKINV(0.5,365)" result="2287">
      <en>The people needed for an even chance that every day is someone's birthday.</en>
      <zh>要有一半把握让一年中每天都有人过生日，需要多少人。</zh>
    </example>
    <example question="SIM" formula="PACKSIM(10000,1,12,3)" result="{11.6772,0.04164652997965045}">
      <en>10,000 players open packs of three for a set of twelve.</en>
      <zh>模拟一万名玩家：一套十二件，每包三件。</zh>
    </example>
    <example question="INFO" formula="PACKINFO(24,7,10,,1/102)">
      <en>Shows how the pack and the goal were read.</en>
      <zh>查看卡包和目标是怎样被理解的。</zh>
    </example>
  </family>

  <function name="PACKMODEL" returns="model" names="kinds size have any fill">
    <en>A model of packs of equally likely pieces, from names and values. Ask it with ODDSEXP, ODDSINV and the like.</en>
    <zh>把等概率的卡包存成模型，再用 ODDSEXP、ODDSINV 等函数算要开多少包。</zh>
    <example formula='ODDSEXP(PACKMODEL("kinds",5))' result='11.41666666666667'>
      <en>Five stickers, one to a pack.</en><zh>五种贴纸，每包一张。</zh>
    </example>
  </function>

  <message id="album"><en>The set has {0} equally likely {0|piece|pieces}.</en><zh>一套共 {0} 种，每种概率相同。</zh></message>
  <message id="full_slots"><en>A pack holds {0} {0|piece|different pieces}.</en><zh>每包 {0} 件，包内不重复。</zh></message>
  <message id="chance_slots"><en>A pack has {0} {0|slot, filled|slots, each filled} with a chance of {1%}, and holds no piece twice.</en><zh>每包 {0} 个位置，每个位置以 {1%} 的概率出货，包内不重复。</zh></message>
  <message id="goal"><en>The player owns {0}, and is done at {1}.</en><zh>玩家已有 {0} 种，集到 {1} 种即达成。</zh></message>
  <message id="already_done"><en>The player owns {0} and needs {1}, so is already done.</en><zh>玩家已有 {0} 种，目标是 {1} 种，一开始就已达成。</zh></message>
  <message id="size_too_large"><en>A pack holds no piece twice, and there {0|is|are} only {0} {0|kind|kinds}. Make it smaller or, if pieces may repeat, use COUPON with rolls.</en><zh>同一包内不重复，而一共只有 {0} 种。请调小；如果包内可以重复，请用 COUPON 和它的 rolls。</zh></message>
  <message id="have_too_many"><en>There {0|is|are} only {0} {0|kind|kinds}. Count different pieces, without duplicates.</en><zh>一共只有 {0} 种。请只数不同的件，重复的不算。</zh></message>
  <message id="any_too_many"><en>There {0|is|are} only {0} {0|kind|kinds}. Ask for fewer, or leave it off for all.</en><zh>一共只有 {0} 种。请调小，或省略以表示集齐全部。</zh></message>
  <message id="never"><en>No slot is ever filled, so there is no mean. Give a chance above 0, or leave it off.</en><zh>永远开不出任何一件，所以没有期望值。请填大于 0 的概率，或者省略。</zh></message>
  <message id="too_large"><en>This is past the limit of work or memory for one formula. Use fewer kinds or runs, or split a what-if table.</en><zh>超出了单个公式的计算量或内存上限。请减少种数或模拟轮数，或拆分假设分析表。</zh></message>
</catalogue>
