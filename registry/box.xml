<?xml version="1.0" encoding="UTF-8"?>
<catalogue id="box">
  <title><en>Boxes: draws without replacement</en><zh>不放回抽取：箱式抽奖、转盘与词条</zh></title>
  <about>
    <en>
A box gacha, a wheel whose prizes leave it, and an item's affixes all draw without replacement. Give `weights`, `stock` or both.
A draw takes a row with a chance in proportion to its weight times what is left of its stock, among the rows whose `earliest`
draw has come. A row is finished at `need` copies, and the player is done at `any` of the wanted rows. T is the total paid.

| Question | Model |
|---|---|
| The grand prize and two of five others, from a box of 100 | `BOXMODEL("stock",{1,5,94},"need",{1,2,0})` |
| A wheel whose price rises | `BOXMODEL("weights",{1,2,3},"need",{1,0,0},"cost",{10,20,40})` |
| The grand prize never comes first | add `"earliest",{2,1,1}` |
| Two named affixes among four | `ODDSPROB(4,BOXMODEL("weights",{3,3,4,4,6},"need",{1,1,0,0,0}))` |

- List everything in the box, and give a `need` of 0 to what is not wanted. With `need` left off, every row is wanted once.
- `cost` goes by draw and not by row, so it has a length of its own.
- The box is never refilled. If a draw finds nothing that may be taken, the player never finishes.
- ODDSCOUNT is the mean of the wanted rows finished by the draws that a budget pays for, at the prices as given.
    </en>
    <zh>
箱式抽奖、抽中即移除的转盘、装备词条，都是不放回抽取。`weights` 和 `stock` 至少填一个。每一抽在已到 `earliest` 的各行中，按“权重 × 剩余库存”的比例抽中一行。一行抽到 `need` 个即凑够，需要的行中凑够 `any` 种即达成。T 是总花费。

| 问题 | 模型 |
|---|---|
| 一箱 100 个，要大奖和五个二等奖中的两个 | `BOXMODEL("stock",{1,5,94},"need",{1,2,0})` |
| 价格递增的转盘 | `BOXMODEL("weights",{1,2,3},"need",{1,0,0},"cost",{10,20,40})` |
| 第一抽不出大奖 | 加上 `"earliest",{2,1,1}` |
| 四个词条中含指定的两个 | `ODDSPROB(4,BOXMODEL("weights",{3,3,4,4,6},"need",{1,1,0,0,0}))` |

- 请列出箱中的全部物品，不需要的行 `need` 填 0。省略 `need` 时每行各要一个。
- `cost` 对应第几抽，而不是第几行，所以长度与其他列表无关。
- 箱子不会补货。某一抽无物可抽时，玩家永远无法达成。
- ODDSCOUNT 是预算按原价够抽的次数内，平均凑够的种数。
    </zh>
  </about>
  <method>
    <en>
A state is what is left in the box. Rows that are alike and need one copy are counted together, and so is all the stock of one
weight that no longer matters. The states form a [chain](chain.md) with no cycle, which answers every question.

Where the weights are equal, with no `earliest` or `any`, n draws are a hand of n cards, and the chance F(n) of being done is
[DECKPROB](deck.md). A state is then just n, and the next draw is the last with chance (F(n + 1) − F(n)) / (1 − F(n)).
    </en>
    <zh>
状态是箱中剩余的物品。条件相同且各需一个的行合并计数；权重相同而已经无关紧要的库存也合并计数。这些状态构成一条无环的[马尔可夫链](chain.md)，所有问题都由它回答。

权重全部相同、且没有 `earliest` 和 `any` 时，抽 n 次就是一手 n 张牌，达成的概率 F(n) 即 [DECKPROB](deck.md)。此时状态只是 n，下一抽恰好达成的概率为 (F(n + 1) − F(n)) / (1 − F(n))。
    </zh>
  </method>
  <limit functions="BOXMODEL">
    <en>16 unlike rows of stock 1.</en>
    <zh>16 行各不相同、库存各为 1 的物品。</zh>
  </limit>
  <limit functions="BOXMODEL">
    <en>200,000 states, where a state is what is left in the box.</en>
    <zh>最多 200,000 个状态，即箱中剩余物品的不同情况。</zh>
  </limit>
  <limit functions="BOXMODEL">
    <en>With equal weights and no `earliest` or `any`: a box of 10,000 with a dozen wanted rows.</en>
    <zh>权重相同且没有 `earliest` 和 `any` 时：一箱 10,000 个，需要其中 12 种。</zh>
  </limit>

  <argument id="weights" shape="rows" type="amount" default="1" wants="yes">
    <en>The weight of one piece of each row, or one number for all. 1 if left off.</en>
    <zh name="权重">每行单个物品的权重，也可只填一个数用于所有行。省略时为 1。</zh>
  </argument>
  <argument id="stock" shape="rows" type="count" default="1" wants="yes">
    <en>How many pieces of each row the box holds, or one number for all. 1 if left off.</en>
    <zh name="库存">箱中每行物品的个数，也可只填一个数用于所有行。省略时为 1。</zh>
  </argument>
  <argument id="need" shape="companion" type="count" default="1" wants="yes">
    <en>The copies needed of each row, or one number for all. 0 marks a row that is not wanted. 1 if left off.</en>
    <zh name="所需个数" also="需求数">每种物品需要几个，也可只填一个数用于所有行。0 表示不需要。省略时为 1。</zh>
  </argument>
  <argument id="any" type="count" default="none" zero="default">
    <en>How many of the wanted rows are enough. All if left off.</en>
    <zh name="任意几种">集齐任意几种即可。省略时为全部。</zh>
  </argument>
  <argument id="earliest" shape="companion" type="count" default="1">
    <en>The first draw that can take each row, counted from 1. A blank is the first draw.</en>
    <zh name="最早抽数">每行最早在第几抽才可能抽到，从 1 数起。留空表示第一抽起。</zh>
  </argument>
  <argument id="cost" shape="list" type="amount" default="1">
    <en>The price of the first draw, the second and so on; the last repeats. 1 if left off, which counts draws.</en>
    <zh name="花费">第一抽、第二抽……的价格，之后沿用最后一项。省略时为 1，即计算抽数。</zh>
  </argument>
  <argument id="unit" type="count" default="0" zero="default">
    <en>For percentiles at real prices: each payment is made as one of the two nearest multiples of this, at the chances that keep its mean. No rounding if left off.</en>
    <zh name="计价单位">用于按真实价格求分位数：每笔花费按保持期望不变的概率，取为它最接近的两个整数倍之一。省略时不取整。</zh>
  </argument>

  <function name="BOXMODEL" returns="model" names="weights stock need any earliest cost unit" either="weights stock">
    <en>A model of draws without replacement: a box gacha, a wheel with rising prices, or affix rolls. Ask it with ODDSEXP, ODDSINV and the like.</en>
    <zh>把箱式抽奖、越抽越贵的转盘、词条等不放回抽取存成模型，再用 ODDSEXP、ODDSINV 等函数算花费。</zh>
    <example formula='ODDSEXP(BOXMODEL("weights",{1,2,3},"need",{1,0,0},"cost",{10,20,40}))' result="50">
      <en>The rarest of three prizes, on a wheel whose price doubles.</en><zh>三个奖品的转盘，每抽价格翻倍，抽到最稀有的那个。</zh>
    </example>
    <example formula='ODDSINV(50%,BOXMODEL("stock",{1,5,94},"need",{1,2,0}))' result="57">
      <en>The grand prize and two of five others, from a box of 100.</en><zh>一箱 100 个，抽到大奖和五个二等奖中的两个。</zh>
    </example>
  </function>

  <message id="even"><en>The box holds {0} equally likely {0|piece|pieces} in {1} {1|row|rows}, and none is put back.</en><zh>箱中有 {1} 种共 {0} 个物品，每个的概率相同，抽出后不放回。</zh></message>
  <message id="weighted"><en>The box holds {0} {0|piece|pieces} in {1} {1|row|rows}, drawn by weight, and none is put back.</en><zh>箱中有 {1} 种共 {0} 个物品，按权重抽取，抽出后不放回。</zh></message>
  <message id="late_rows"><en>{0} {0|row is|rows are} held back at first, until draw {1} at the latest.</en><zh>有 {0} 种起初抽不到，最晚的从第 {1} 抽起才可能抽到。</zh></message>
  <message id="one_cost"><en>Each draw costs {0}.</en><zh>每抽花费 {0}。</zh></message>
  <message id="costs"><en>The first draw costs {0}, and from draw {1} on each costs {2}.</en><zh>第一抽花费 {0}，从第 {1} 抽起每抽花费 {2}。</zh></message>
  <message id="short_stock"><en>Row {0} needs {1}, but the box holds {2}, so the player is never done. Lower its need, or raise its stock.</en><zh>第 {0} 行需要 {1} 个，而箱中只有 {2} 个，所以永远无法达成。请减少所需个数，或增加库存。</zh></message>
  <message id="no_weight"><en>This row is wanted but is never drawn. Give it a weight above 0, or a need of 0.</en><zh>这一行是需要的，却永远抽不到。请填大于 0 的权重，或把所需个数填 0。</zh></message>
  <message id="runs_dry"><en>After {0} {0|draw|draws} nothing is left whose earliest draw has come, so the share of players who finish is {1%}. Open a row sooner.</en><zh>抽完 {0} 次后，剩下的物品都还没到最早抽数，所以能达成的玩家占 {1%}。请把某一行的最早抽数提前。</zh></message>
  <message id="fractional"><en>PROB and INV need whole prices. Count them in a smaller currency in their own cells, or give "unit", 1.</en><zh>PROB 和 INV 要求价格是整数。请在单元格里改用更小的货币单位，或加上 "unit", 1。</zh></message>
  <message id="too_much_stock"><en>The box holds 2^53 pieces or more. Use a smaller box.</en><zh>箱中物品达到或超过了 2^53 个。请减少库存。</zh></message>
  <message id="too_large"><en>This box has too many states. It can have 16 unlike rows, or 10,000 pieces of equal weight with no earliest or any. Give rows that are nearly alike one weight, or use ODDSSIM.</en><zh>这个箱子的状态太多。最多可算 16 行各不相同的物品，或 10,000 个权重相同且没有 earliest 和 any 的物品。请把相近的行改成同一权重，或改用 ODDSSIM。</zh></message>
</catalogue>
