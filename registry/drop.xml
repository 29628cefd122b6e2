<?xml version="1.0" encoding="UTF-8"?>
<catalogue id="drop">
  <title><en>One item</en><zh>单件掉落</zh></title>
  <about>
    <en>
Each roll gives the item with chance `rate`/`total`, whatever came before. A try is `rolls` rolls, and
the player is done at `need` copies. T is the number of tries.

- The mean is not the usual wait. At 1% the mean is 100 tries, but half of all players have the item by
  69, and one in ten is still without it after 229. Budget with DROPINV.
- `total` is the scale of the config table: `DROPEXP(35,10000)` is a rate of 0.35%. It is never guessed,
  so `DROPEXP(20)` is `#NUM!`. One rate has no weights, so `"sum"` is an error.
- Use `rolls` where one try holds several chances: enemies in a stage, or chests in a run. A try that
  has begun counts in full, so the mean is a little more than the mean for one roll divided by `rolls`.
- A `need` of 0 is already done, and a blank cell arrives as 0.
- DROPMODEL also takes `min` and `max`: a drop is then a stack of any whole size between them, equally
  likely, and `need` counts units. Dividing `need` by the average stack gives too few tries.
- For a rate that rises after misses use PITY, and for several different items COUPON or LOOT.

DROPRATE goes the other way, from a design target to the rate that meets it.
    </en>
    <zh>
每回判定都以 `rate`/`total` 的概率掉落，与之前的结果无关。每打一次做 `rolls` 回判定，拿到 `need` 个即达成。T 是所需的次数。

- 期望不等于多数人的体验。掉率 1% 时期望是 100 次，但一半玩家 69 次内就出了，而十分之一的玩家打了 229 次还没出。定投放量请用 DROPINV。
- `total` 是配置表的满值：`DROPEXP(35,10000)` 表示万分之 35。满值从不靠猜，所以 `DROPEXP(20)` 是 `#NUM!`。单个掉率谈不上权重，不能填 `"sum"`。
- 打一次有多次掉落机会时用 `rolls`，如一关里的多只怪、一局里的多个宝箱。打到一半出货也按一整次算，所以期望比单次判定的期望除以 `rolls` 略大。
- `need` 为 0 表示已经达成；引用空白单元格时得到的也是 0。
- DROPMODEL 还可以填 `min` 和 `max`：每次掉落的数量在两者之间的整数中等可能地取值，`need` 按个数计。用 `need` 除以平均数量来估算，次数会偏少。
- 掉率随未出货次数递增的，请用 PITY；要集齐多件不同物品的，请用 COUPON 或 LOOT。

DROPRATE 用来反推：给定设计目标，求应配的掉率。
    </zh>
  </about>
  <method>
    <en>
With rate p and n rolls, PROB is the binomial tail Σ C(n,k) pᵏ (1−p)ⁿ⁻ᵏ over k ≥ `need`. Its first term is in
saddle-point form (Loader, 2000), and the rest follow by ratios or from the beta integral, so the cost is bounded.
The rolls needed have mean `need`/p and variance `need`(1−p)/p². DROPRATE is Newton's method on the log-odds of p.

Stacks, and a few copies at several rolls a try, are a first passage (Feller, volume 1, chapter XIII). If u(x) is the
chance that the total is ever x, the drops needed have mean Σ u(x) over x below `need`, where
u(x) = 1 − Σ P(stack > d) u(x−d). PROB is Σ P(j drops) P(j stacks reach `need`). Many copies at several rolls a try
are summed from their tails, unless the last roll falls evenly within its try.
    </en>
    <zh>
掉率为 p、共判定 n 回时，PROB 是二项分布的尾概率 Σ C(n,k) pᵏ (1−p)ⁿ⁻ᵏ（k ≥ `need`）。首项用鞍点形式（Loader，2000），其余各项由相邻项之比或 Beta 积分得到，所以计算量有上界。所需判定回数的期望是 `need`/p，方差是 `need`(1−p)/p²。DROPRATE 对 p 的对数几率做牛顿迭代。

掉落数量不固定，或每次判定多回而所需个数不多时，按首达问题计算（Feller 第一卷第十三章）。设累计个数恰好到过 x 的概率为 u(x)，则 u(x) = 1 − Σ P(数量 > d) u(x−d)，所需掉落回数的期望是 x 小于 `need` 的各 u(x) 之和。PROB 是 Σ P(掉落 j 回) P(j 回的数量之和达到 `need`)。每次判定多回且所需个数很多时，对尾概率求和；最后一回判定在一次之内均匀分布时则不必求和。
    </zh>
  </method>
  <limit functions="DROP DROPMODEL">
    <en>Any rate whose mean a cell can hold.</en>
    <zh>掉率不限，只要期望值能放进单元格。</zh>
  </limit>
  <limit functions="DROP DROPMODEL">
    <en>2^53 copies, and 2^53 rolls a try.</en>
    <zh>所需个数和判定次数各 2^53。</zh>
  </limit>
  <limit functions="DROPMODEL">
    <en>Stacks of varying size: 100,000 units.</en>
    <zh>掉落数量不固定时，所需个数 10 万。</zh>
  </limit>
  <limit functions="DROPSIM">
    <en>150 million copies over all its runs.</en>
    <zh>所有轮次合计 1.5 亿个。</zh>
  </limit>
  <limit functions="DROPRATE">
    <en>2^53 rolls in all.</en>
    <zh>总判定次数 2^53。</zh>
  </limit>
  <limit functions="DROPRATE">
    <en>The share and the answer are 0, or at least 2.3e-308.</en>
    <zh>玩家比例和结果须为 0 或不小于 2.3e-308。</zh>
  </limit>

  <argument id="rate" type="rate">
    <en>The chance that one roll gives the item, or its rate out of total.</en>
    <zh name="掉率">每回判定掉落该物品的概率，或以 total 为满值的掉率。</zh>
  </argument>
  <argument id="total" type="total" default="1" zero="default">
    <en>What the rate is out of, such as 100 or 10000. Leave it off for a chance.</en>
    <zh name="满值">掉率的满值，如 100（百分比）或 10000（万分比）。掉率本身是概率时省略。</zh>
  </argument>
  <argument id="need" type="count" default="1">
    <en>How many copies the player needs. 1 if left off.</en>
    <zh name="所需个数">玩家需要几个。省略时为 1。</zh>
  </argument>
  <argument id="rolls" type="count" default="1" zero="default">
    <en>How many rolls one try makes, such as the enemies in a stage. 1 if left off.</en>
    <zh name="判定次数">每打一次做几回掉落判定，如一关里的怪物数。省略时为 1。</zh>
  </argument>
  <argument id="min" type="count" default="none">
    <en>The smallest stack that a drop gives; need then counts units. If left off, the same as max, or 1.</en>
    <zh name="最少数量">每次掉落最少给几个，此时 need 按个数计。省略时与 max 相同；都省略时为 1。</zh>
  </argument>
  <argument id="max" type="count" default="none">
    <en>The largest stack. Every whole size from min to max is equally likely. If left off, the same as min.</en>
    <zh name="最多数量">每次掉落最多给几个，min 到 max 之间的每个整数等可能。省略时与 min 相同。</zh>
  </argument>
  <argument id="whole_tries" name="tries" type="count">
    <en>Within how many tries those players are to be done.</en>
    <zh name="次数">这些玩家应在多少次之内达成。</zh>
  </argument>

  <family name="DROP" arguments="rate total need rolls">
    <what><en>number of tries to get an item</en><zh>刷出一件物品所需的次数</zh></what>
    <example question="EXP" formula="DROPEXP(5%,,3,4)" result="15.375000813319014">
      <en>Runs for three copies of a 5% drop, with four chests a run.</en>
      <zh>每局开四个宝箱，掉率 5%，刷到三个所需的局数。</zh>
    </example>
    <example question="SD" formula="DROPSD(10%)" result="9.486832980505138">
      <en>The spread is nearly as large as the mean of 10.</en>
      <zh>标准差几乎和期望（10 次）一样大。</zh>
    </example>
    <example question="PROB" formula="DROPPROB(1000,100,10000,4)" result="0.9899273452279856">
      <en>Four copies within 1,000 kills, at 100 in 10,000.</en>
      <zh>掉率万分之 100，打 1000 次内拿到四个的概率。</zh>
    </example>
    <example question="INV" formula="DROPINV({0.5,0.9,0.99},1%)" result="{69,230,459}">
      <en>A 1% drop for the median player, the unlucky one in ten, and one in a hundred.</en>
      <zh>掉率 1% 时，覆盖 50%、90%、99% 的玩家各需多少次。</zh>
    </example>
    <example question="SIM" formula="DROPSIM(10000,1,10%)" result="{10.0608,0.09498964490545238}">
      <en>10,000 players, beside the exact mean of 10.</en>
      <zh>模拟一万名玩家，可与精确期望 10 对照。</zh>
    </example>
    <example question="INFO" formula="DROPINFO(35,10000,2,5)">
      <en>Shows how the rate and its total were read.</en>
      <zh>查看掉率和满值是怎样被理解的。</zh>
    </example>
  </family>

  <function name="DROPMODEL" returns="model" names="rate total need rolls min max">
    <en>A model of one item that drops at a fixed rate, from names and values. Ask it with ODDSEXP, ODDSINV and the like.</en>
    <zh>把掉率固定的单件物品（可带数量区间）存成模型，再用 ODDSEXP、ODDSINV 等函数算要打多少次。</zh>
    <example formula='ODDSEXP(DROPMODEL("rate",5%,"need",3))' result='60'>
      <en>Three copies at 5%.</en><zh>掉率 5%，要 3 个。</zh>
    </example>
    <example formula='ODDSEXP(DROPMODEL("rate",20,"total",417,"need",12,"min",4,"max",8))' result='50.04'>
      <en>Barters for twelve pearls that come in stacks of 4 to 8. Two average stacks would give 41.7.</en>
      <zh>每次掉 4 到 8 颗珍珠，凑够 12 颗所需的次数。按平均每次 6 颗估算，会错算成 41.7。</zh>
    </example>
  </function>

  <function name="DROPRATE" arguments="chance whole_tries need rolls">
    <en>The drop chance at which a given share of players is done within a given number of tries.</en>
    <zh>反推掉率：要让给定比例的玩家在给定次数内达成，掉率应配多少。</zh>
    <details>
      <en>The answer is a chance for one roll: multiply it by 10000 for a table kept in ten-thousandths, and round up. A share of 0 gives 0, and 100% gives 1. Fewer rolls in all than copies is `#NUM!`, as is a `need` of 0.</en>
      <zh>结果是单次判定的概率；配置表用万分比时，乘以 10000 再向上取整。玩家比例为 0 时结果是 0，为 100% 时结果是 1。总判定次数少于所需个数，或 `need` 为 0 时，返回 `#NUM!`。</zh>
    </details>
    <example formula="DROPRATE(0.9,90,2)" result="0.042531175908229586">
      <en>Nine players in ten are to have two copies within 90 days, at one try a day.</en>
      <zh>每天一次，要让九成玩家在 90 天内拿到两个。</zh>
    </example>
  </function>

  <message id="one_roll"><en>Each try gives the item with a chance of {0%}.</en><zh>每次以 {0%} 的概率掉落。</zh></message>
  <message id="many_rolls"><en>Each try makes {1} rolls, and each roll gives the item with a chance of {0%}.</en><zh>每打一次判定 {1} 回，每回以 {0%} 的概率掉落。</zh></message>
  <message id="stacks"><en>A drop is a stack of {0} to {1}, each size equally likely.</en><zh>每次掉落 {0} 到 {1} 个，各数量等可能。</zh></message>
  <message id="equal_stacks"><en>A drop is a stack of {0}.</en><zh>每次掉落 {0} 个。</zh></message>
  <message id="max_below_min"><en>It is below min, which is {0}. Give the smaller size as min.</en><zh>它小于最少数量（{0}）。请把较小的数填给最少数量。</zh></message>
  <message id="empty_stacks"><en>Every stack is empty, so there is no mean. Give a size above 0.</en><zh>每次掉落的数量都是 0，所以没有期望值。请填大于 0 的数量。</zh></message>
  <message id="too_many_units"><en>That is too many units for stacks of varying size. Count need, min and max in tens or hundreds.</en><zh>掉落数量不固定时，所需个数太多。请把所需个数、最少数量和最多数量改按十个或百个计。</zh></message>
  <message id="goal"><en>Done at {0} {0|copy|copies}.</en><zh>拿到 {0} 个即达成。</zh></message>
  <message id="no_goal"><en>No copies are needed, so the player is already done.</en><zh>所需个数为 0，一开始就已达成。</zh></message>
  <message id="never"><en>The item never drops, so there is no mean. Give a rate above 0.</en><zh>该物品永远不会掉落，所以没有期望值。请填大于 0 的掉率。</zh></message>
  <message id="no_rate"><en>With no copies needed, every player is done at any rate. Give 1 or more, or leave it off.</en><zh>所需个数为 0 时，掉率多少都已达成。请填 1 或更大的数，或者省略。</zh></message>
  <message id="too_few_rolls"><en>That is {0} {0|roll|rolls} in all, too few for {1} {1|copy|copies} at any rate. Allow more tries, or ask for fewer copies.</en><zh>总共只有 {0} 次判定，掉率再高也拿不到 {1} 个。请增加次数，或减少所需个数。</zh></message>
  <message id="share_too_small"><en>It is too small for the rate to be found exactly. Ask for a larger share of players.</en><zh>比例太小，无法精确求出掉率。请调高玩家比例。</zh></message>
</catalogue>
