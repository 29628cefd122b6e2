<?xml version="1.0" encoding="UTF-8"?>
<catalogue id="pity">
  <title><en>Gacha banners with pity</en><zh>抽卡：保底卡池</zh></title>
  <about>
    <en>
A banner has two layers of luck: when the next **hit** (a top-rarity item) comes, and whether that hit is the
**wanted** one. T is the number of pulls until the player has `copies` of it.

**When a hit comes.** Entry k of `rates` is the chance of a hit on the k-th pull since the last hit, given that
the earlier ones missed. The last entry repeats for ever, so a hard pity is a list that ends in 1. Any table will
do, and `PITYCURVE` makes the usual ones. The [cookbook](../cookbook.md#the-banners-of-well-known-games) has those of well-known games.

**Whether it is the wanted one.** `featured` lists that chance by losses in a row. The last entry repeats, and
a win goes back to the first.

| Rule | `featured` |
|---|---|
| every hit counts | left off |
| one of four, with no guarantee | `25%` |
| 50/50, guaranteed after a loss | `{0.5,1}` |
| guaranteed after two losses | `{0.375,0.375,1}` |

For a rule with a longer memory, give a state table: three columns and two rows or more. Each row is a state,
counted from 0: its chance, the next state after a win, and the next state after a loss. `{0.5,0,1;1,0,0}` is the
50/50 again.

**Where the player stands.** `pity` pulls have missed since the last hit, and `losses` hits in a row were not the
wanted one, so TRUE means "guaranteed". With a state table, `losses` is the present state.

**Sparks and ten-pulls.** Every `spark` pulls give one more copy and change no counter; `spent` pulls already
count toward the next. With `batch`, T is rounded up to a whole number of batches, and is still in pulls.

Traps:

- `rates` holds the base rate, not the published overall rate, which already includes the pity. `PITYRATE` gives
  the overall rate of a table, and `PITYBASE` goes the other way.
- The entries are chances for one pull each. They are not cumulative, and need not sum to anything.
- `total` scales `rates` alone: `featured` is always from 0 to 1.
- One row of three numbers is a list, never a state table.
- If the last entry of `rates` or of `featured` is 0, the player may never be done, unless there is a spark.
- `INV(1)` needs a worst case: a sure pull together with a guarantee, or a spark.
    </en>
    <zh>
卡池里有两层运气：下一次**出货**（最高稀有度）何时到来，以及这次出货是不是**想要的**那个。T 是拿到 `copies` 个目标所需的抽数。

**何时出货。** `rates` 的第 k 项，是上次出货后前面都没出、第 k 抽出货的概率。最后一项会一直沿用，所以硬保底就是以 1 结尾的列表。任何概率表都可以，常见的曲线可用 `PITYCURVE` 生成。热门游戏的卡池见[机制速查](../cookbook.md#热门游戏的卡池)。

**是不是想要的。** `featured` 按“已连续歪了几次”列出出货是目标的概率。最后一项一直沿用，中了就回到第一项。

| 规则 | `featured` |
|---|---|
| 出货就算 | 省略 |
| 四选一，没有大保底 | `25%` |
| 小保底五五开，歪了下次必中 | `{0.5,1}` |
| 歪两次后必中 | `{0.375,0.375,1}` |

规则更复杂时可以给状态表：三列，至少两行。每行是一个状态（从 0 数起），依次为：命中目标的概率、中了之后的状态、歪了之后的状态。`{0.5,0,1;1,0,0}` 同样表示大小保底。

**玩家的现状。** `pity` 是已垫的抽数，`losses` 是已连续歪的次数，所以 TRUE 就表示“大保底”。使用状态表时，`losses` 是当前状态。

**井与十连。** 每 `spark` 抽额外兑换一个目标，不影响任何计数；`spent` 是已计入下一次兑换的抽数。指定 `batch` 后，T 向上取整到它的倍数，单位仍是抽。

常见陷阱：

- `rates` 填基础概率，不是公示的综合概率，后者已经包含了保底。`PITYRATE` 由概率表算综合概率，`PITYBASE` 则反推基础概率。
- 每一项都是单独一抽的概率，不是累计概率，也不要求总和是多少。
- `total` 只换算 `rates`，`featured` 始终在 0 到 1 之间。
- 一行三个数是列表，不会被当作状态表。
- `rates` 或 `featured` 的最后一项为 0 时，玩家有可能永远抽不到，除非有井。
- `INV(1)` 需要存在最坏情况：硬保底加大保底，或者有井。
    </zh>
  </about>
  <method>
    <en>
With r(k) the rate after k misses, S(k) = (1 − r(0))…(1 − r(k − 1)) is the chance of k misses in a row, and a gap
between hits has the generating function g(z) = Σ S(k) r(k) z^(k+1). Gaps are independent of wins and losses, so
the pulls to C wins have G(z) = f(z) W(g(z))^(C−1) 1, where f is the row of the first win and W the matrix of each later
one, between states (Feller, 1968). With a spark, being done at pull n takes C less the sparks so far.

- **Mean and SD.** The same product, with each entry held as a chance, a mean and a variance. Sums add them, and
  mixtures follow Var T = E Var(T | branch) + Var E(T | branch), so nothing cancels. For a batch, each entry is
  split by its remainder. With a spark, the moments are summed from the distribution.
- **PROB** takes the cheapest of these.
  - A flat curve with one featured chance is a binomial tail.
  - The Markov renewal equation, hits(t) = Σ arrivals(t − 1 − k) S(k) r(k), gives the whole curve (Çinlar, 1969).
  - One copy from the next hit is the listed pulls and a geometric tail.
  - For very many pulls of a short curve, x Pⁿ, by squaring the matrix P of one pull, whose entries are polynomials in
    the wins.
  - P(T ≤ n) = (1/2πi) ∮ G(z) z^(−n−1) / (1 − z) dz, through the saddle point (Daniels, 1954). For several copies
    it is the trapezoid rule on a circle (Abate and Whitt, 1992), with Chernoff's bound on what is left out. For
    rare hits it is Gauss-Legendre on a bent path (Rice, 1980).
- **`share`, `sure_at` and `sure_after`** make a Markov chain of one pull a step, which is solved as
  CHAIN is. Its states number about the curve's length × the entries of `featured` × `copies` × `spark` (or `batch`).
  With one featured chance, `share` only multiplies it.
- **ODDSCOUNT** is the sparks plus Σ P(c copies within n pulls) over c ≥ 1, or the mean reward of that chain.
- **SIM** draws the misses before each hit from an alias table (Walker, 1977), then rolls for the win.
- **PITYRATE** is the long-run share of hits that win, over the mean gap Σ S(k): the renewal-reward theorem
  (Smith, 1955).
- **PITYBASE and PITYPRD** solve 1 / Σ S(k) = overall by the secant method, in double-double arithmetic. Below an
  overall rate of 0.1%, PITYPRD inverts the series of Ramanujan's Q function (Knuth, 1968).
    </en>
    <zh>
设 r(k) 为垫了 k 抽之后的出货概率，则连续 k 抽不出的概率为 S(k) = (1 − r(0))…(1 − r(k − 1))，两次出货之间的间隔的生成函数为 g(z) = Σ S(k) r(k) z^(k+1)。间隔与歪不歪相互独立，所以抽到 C 个所需抽数的生成函数为 G(z) = f(z) W(g(z))^(C−1) 1，其中 f 是第一次命中的行向量，W 是此后每次命中在各状态之间的矩阵（Feller，1968）。有井时，第 n 抽达成所需的个数是 C 减去已兑换的个数。

- **期望与标准差。** 仍是上面的乘积，只是每个元素记录概率、期望和方差。求和时直接相加，混合时用 Var T = E Var(T | 分支) + Var E(T | 分支)，不会因相减而损失精度。连抽时各元素再按余数拆开。有井时由分布累加得到。
- **PROB** 在下列算法中选计算量最小的一种。
  - 概率恒定且只有一个 UP 概率时，就是二项分布的尾概率。
  - 马尔可夫更新方程：出货(t) = Σ 到达(t − 1 − k) S(k) r(k)，一次得到整条曲线（Çinlar，1969）。
  - 只需一个且下次出货必中时，等于表内各抽之和加上几何分布的尾部。
  - 概率表短而抽数极大时，对单抽的转移矩阵 P 反复平方，求 x Pⁿ；矩阵元素是关于命中次数的多项式。
  - P(T ≤ n) = (1/2πi) ∮ G(z) z^(−n−1) / (1 − z) dz，路径经过鞍点（Daniels，1954）。目标较多时在圆周上用梯形公式（Abate 与 Whitt，1992），略去的部分由 Chernoff 界控制；出货极罕见时沿折线用 Gauss-Legendre 公式（Rice，1980）。
- **`share`、`sure_at` 和 `sure_after`** 化为一抽一步的马尔可夫链，解法与 CHAIN 相同，状态数约为概率表长度 × `featured` 项数 × `copies` × `spark`（或 `batch`）。只有一个 UP 概率时，`share` 直接与它相乘。
- **ODDSCOUNT** 是井的兑换数加上 Σ P(n 抽内抽到 c 个)（c ≥ 1），或上述马尔可夫链的期望收益。
- **SIM** 用别名表（Walker，1977）抽出每次出货前垫了多少抽，再判定是否命中目标。
- **PITYRATE** 是长期来看出货中命中的比例除以平均间隔 Σ S(k)，即更新报酬定理（Smith，1955）。
- **PITYBASE 与 PITYPRD** 用割线法解 1 / Σ S(k) = 综合概率，求和使用双倍双精度。综合概率低于 0.1% 时，PITYPRD 改为反解 Ramanujan Q 函数的级数（Knuth，1968）。
    </zh>
  </method>
  <limit functions="PITYEXP PITYSD PITYINFO">
    <en>Up to 2^53 copies, at any rates and with any curve.</en>
    <zh>目标个数最多 2^53，概率和概率表长度不限。</zh>
  </limit>
  <limit functions="PITYEXP PITYSD PITYINFO">
    <en>A state table of 100 states, whatever the copies.</en>
    <zh>状态表可达 100 个状态，目标个数不限。</zh>
  </limit>
  <limit functions="PITYEXP PITYSD PITYINFO">
    <en>A state table of 1,000 states, for 100 copies.</en>
    <zh>抽 100 个时，状态表可达 1,000 个状态。</zh>
  </limit>
  <limit functions="PITYEXP PITYSD PITYINFO">
    <en>A batch of 2,000 with a 50/50, whatever the copies.</en>
    <zh>大小保底时连抽数可达 2,000，目标个数不限。</zh>
  </limit>
  <limit functions="PITYEXP PITYSD PITYINFO">
    <en>With a spark: 1,000 copies of a 90-pull banner with a 50/50.</en>
    <zh>有井时：90 抽大小保底的卡池可算 1,000 个。</zh>
  </limit>
  <limit functions="PITYEXP PITYSD PITYINFO">
    <en>With a spark and a 50/50: 800,000 pulls, for 100 copies of a 100-pull table.</en>
    <zh>有井且为大小保底时：100 项的概率表抽 100 个，可算到 80 万抽。</zh>
  </limit>
  <limit functions="PITYEXP PITYSD PITYINFO">
    <en>With a spark and a 50/50: 800,000 pulls, for one copy of a 10,000-pull table.</en>
    <zh>有井且为大小保底时：10,000 项的概率表抽 1 个，可算到 80 万抽。</zh>
  </limit>
  <limit functions="PITYPROB PITYINV">
    <en>100 copies of a 100-pull table, at rates down to 1e-12.</en>
    <zh>100 项的概率表抽 100 个，概率可低至 1e-12。</zh>
  </limit>
  <limit functions="PITYPROB PITYINV">
    <en>One copy of a 10,000-pull table, at rates down to 1e-12.</en>
    <zh>10,000 项的概率表抽 1 个，概率可低至 1e-12。</zh>
  </limit>
  <limit functions="PITYPROB PITYINV">
    <en>800,000 pulls, for either of those two, where a hard pity gives nearly every hit.</en>
    <zh>几乎每次出货都靠硬保底时，上述两种规模可算到 80 万抽。</zh>
  </limit>
  <limit functions="PITYPROB PITYINV">
    <en>30,000 copies of a 90-pull banner with a 50/50.</en>
    <zh>90 抽大小保底的卡池可算 30,000 个。</zh>
  </limit>
  <limit functions="PITYPROB PITYINV">
    <en>30,000 copies of a 90-pull banner with a table of seven states.</en>
    <zh>90 抽保底、七个状态的状态表，可算 30,000 个。</zh>
  </limit>
  <limit functions="PITYSIM">
    <en>60 million hits over all its runs.</en>
    <zh>所有轮次合计 6,000 万次出货。</zh>
  </limit>
  <limit functions="PITYMODEL">
    <en>A curve of 1,048,576 pulls, from `base` or `at`.</en>
    <zh>由 `base` 或 `at` 生成的概率表最多 1,048,576 项。</zh>
  </limit>
  <limit functions="PITYMODEL">
    <en>With `share`, `sure_at` or `sure_after`: 500,000 states.</en>
    <zh>使用 `share`、`sure_at` 或 `sure_after` 时，最多 500,000 个状态。</zh>
  </limit>
  <limit functions="PITYMODEL">
    <en>With `share`, `sure_at` or `sure_after`: percentiles of 30 copies of a 90-pull banner with a 50/50 and a `share` of a half.</en>
    <zh>使用 `share`、`sure_at` 或 `sure_after` 时，90 抽大小保底、`share` 为一半的卡池，可算 30 个目标的分位数。</zh>
  </limit>
  <limit functions="PITYMODEL">
    <en>ODDSCOUNT: a million pulls of a 90-pull banner with a 50/50.</en>
    <zh>ODDSCOUNT：90 抽大小保底的卡池可算到 100 万抽。</zh>
  </limit>
  <limit functions="PITYMODEL">
    <en>ODDSCOUNT with `share`, `sure_at` or `sure_after`: 100,000 pulls of a 90-pull banner with a 50/50.</en>
    <zh>ODDSCOUNT 使用 `share`、`sure_at` 或 `sure_after` 时，90 抽大小保底的卡池可算到 10 万抽。</zh>
  </limit>
  <limit functions="PITYRATE">
    <en>Any curve, and any list in `featured`.</en>
    <zh>概率表和 `featured` 列表不限长度。</zh>
  </limit>
  <limit functions="PITYRATE">
    <en>A state table of 1,000 states.</en>
    <zh>状态表可达 1,000 个状态。</zh>
  </limit>
  <limit functions="PITYCURVE">
    <en>1,048,576 entries.</en>
    <zh>最多 1,048,576 项。</zh>
  </limit>
  <limit functions="PITYBASE">
    <en>Any `hard` and `soft`, and a `step` down to 1e-11.</en>
    <zh>`hard` 和 `soft` 不限，`step` 最小可到 1e-11。</zh>
  </limit>
  <limit functions="PITYPRD">
    <en>An overall rate down to 1e-153.</en>
    <zh>综合概率最小可到 1e-153。</zh>
  </limit>

  <argument id="rates" shape="steps" type="rate">
    <en>The chance of a hit on the 1st, 2nd, 3rd… pull since the last hit. The last entry repeats. PITYCURVE makes this list.</en>
    <zh name="概率表">上次出货后第 1、2、3… 抽的出货概率，最后一项一直沿用。可用 PITYCURVE 生成。</zh>
  </argument>
  <argument id="total" type="total" default="none" zero="default">
    <en>What the rates are out of, such as 100 or 10000. Leave it off for chances.</en>
    <zh name="满值">概率表的满值，如 100 或 10000。填的就是概率时省略。</zh>
  </argument>
  <argument id="featured" shape="list-or-table" type="amount" default="1">
    <en>The chance that a hit is the wanted one, by losses in a row: {0.5,1} is a 50/50 with a guarantee. Or a state table: chance, state after a win, state after a loss. 1 if left off.</en>
    <zh name="UP概率">出货是目标的概率，按连续歪的次数列出：{0.5,1} 即大小保底。也可以是状态表：概率、中后状态、歪后状态。省略时为 1。</zh>
  </argument>
  <argument id="copies" type="count" default="1">
    <en>How many copies are wanted. 1 if left off.</en>
    <zh name="目标个数">想要几个。省略时为 1。</zh>
  </argument>
  <argument id="pity" type="count" default="0">
    <en>How many pulls have missed since the last hit. 0 if left off.</en>
    <zh name="已垫抽数">上次出货后已经垫了多少抽。省略时为 0。</zh>
  </argument>
  <argument id="losses" type="count" default="0">
    <en>Losses in a row so far (TRUE for "guaranteed"), or the present state of a state table. 0 if left off.</en>
    <zh name="已歪次数">已连续歪了几次（TRUE 表示大保底），或状态表中的当前状态。省略时为 0。</zh>
  </argument>
  <argument id="spark" type="count" default="none" zero="default">
    <en>Every this many pulls give one more copy. None if left off.</en>
    <zh name="井">每多少抽可额外兑换一个目标。省略时没有。</zh>
  </argument>
  <argument id="spent" type="count" default="0">
    <en>How many pulls already count toward the next spark. 0 if left off.</en>
    <zh name="井进度">已计入下一次兑换的抽数。省略时为 0。</zh>
  </argument>
  <argument id="batch" type="count" default="1" zero="default">
    <en>How many pulls are bought at a time: 10 for ten-pulls. The answer stays in pulls. 1 if left off.</en>
    <zh name="连抽数">每次买多少抽，十连填 10。结果的单位仍是抽。省略时为 1。</zh>
  </argument>
  <argument id="model_base" name="base" type="rate" without="rates">
    <en>The chance of a hit on a pull before any pity.</en>
    <zh name="基础概率">保底生效前每一抽的出货概率。</zh>
  </argument>
  <argument id="model_soft" name="soft" type="count" default="none" zero="default" with="model_step" without="rates">
    <en>The first pull whose chance is raised by step. None if left off.</en>
    <zh name="软保底">从第几抽开始按 step 提升概率。省略时没有。</zh>
  </argument>
  <argument id="model_step" name="step" type="rate" default="0" with="model_soft" without="rates">
    <en>What each pull from soft on adds to the chance. 0 if left off.</en>
    <zh name="递增概率" also="每抽增量">从软保底起，每一抽增加的概率。省略时为 0。</zh>
  </argument>
  <argument id="model_hard" name="hard" type="count" default="none" zero="default" without="rates">
    <en>The pull that is sure to hit. None if left off.</en>
    <zh name="硬保底">第几抽必定出货。省略时没有。</zh>
  </argument>
  <argument id="at" shape="companion" type="count" default="none" zero="default" blank="error" with="rates">
    <en>The pulls at which rates holds, rising. Straight lines join them; the first holds before, and the last repeats.</en>
    <zh name="节点抽数">rates 各项对应的抽数，从小到大。节点之间按直线过渡，第一个节点之前和最后一个之后保持不变。</zh>
  </argument>
  <argument id="cap" type="rate" default="none" zero="default">
    <en>No pull but hard has a higher chance than this. With it, rates may pass the total.</en>
    <zh name="概率上限">除硬保底那一抽外，概率不超过此值。设了它，rates 可以超过满值。</zh>
  </argument>
  <argument id="share" type="chance" default="1" zero="default">
    <en>The chance that a win is the wanted one: 1/3 for one of three rate-ups. Any win moves featured on as a win. 1 if left off.</en>
    <zh name="目标占比">没歪时恰好是目标的概率，三个 UP 中指定一个就填 1/3。是不是目标，featured 都按没歪处理。省略时为 1。</zh>
  </argument>
  <argument id="sure_at" type="count" default="none" zero="default">
    <en>This pull from now is a hit and the wanted one, unless a hit has given a copy before. None if left off.</en>
    <zh name="必得抽数">从现在起的第几抽必定出货且是目标；此前已抽到目标则失效。省略时没有。</zh>
  </argument>
  <argument id="sure_after" type="count" default="none" zero="default">
    <en>After this many pulls from now, the next hit is the wanted one, unless a hit has given a copy before. None if left off.</en>
    <zh name="定向抽数">从现在起抽满多少抽后，下一次出货必定是目标；此前已抽到目标则失效。省略时没有。</zh>
  </argument>
  <argument id="base" type="chance">
    <en>The chance of a hit on a pull before any pity.</en>
    <zh name="基础概率">保底生效前每一抽的出货概率。</zh>
  </argument>
  <argument id="hard" type="count" default="none" zero="default">
    <en>The pull that is sure to hit. None if left off.</en>
    <zh name="硬保底">第几抽必定出货。省略时没有。</zh>
  </argument>
  <argument id="soft" type="count" default="none" zero="default">
    <en>The first pull whose chance is raised by step. None if left off.</en>
    <zh name="软保底">从第几抽开始按 step 提升概率。省略时没有。</zh>
  </argument>
  <argument id="step" type="chance" default="0">
    <en>What each pull from soft on adds to the chance. 0 if left off.</en>
    <zh name="递增概率">从软保底起，每一抽增加的概率。省略时为 0。</zh>
  </argument>
  <argument id="overall" type="chance">
    <en>The overall rate: hits per pull in the long run, pity included.</en>
    <zh name="综合概率">含保底在内，长期平均每抽的出货率。</zh>
  </argument>

  <family name="PITY" arguments="rates total featured copies pity losses spark spent batch">
    <what><en>number of pulls to get the wanted copies from a banner</en><zh>从卡池抽到目标所需的抽数</zh></what>
    <example question="EXP" formula="PITYEXP(PITYCURVE(0.6%,90,74,6%))" result="62.29733203963097">
      <en>A base rate of 0.6%, rising by 6% a pull from pull 74, with a hard pity at 90.</en>
      <zh>基础概率 0.6%，第 74 抽起每抽提升 6%，90 抽硬保底。</zh>
    </example>
    <example question="EXP" formula="PITYEXP(PITYCURVE(0.6%,90,74,6%),,{0.5,1},,,,,,10)" result="97.7083574825162">
      <en>The featured item of that banner, with a 50/50 and a guarantee, in ten-pulls.</en>
      <zh>同一卡池有大小保底，只用十连抽到 UP。</zh>
    </example>
    <example question="EXP" formula="PITYEXP(PITYCURVE(0.7%),,,2,,,200,50)" result="171.01963904123002">
      <en>Two copies at a flat 0.7%, with a spark every 200 pulls and 50 already made.</en>
      <zh>固定 0.7%，200 抽一井，已抽 50 抽，想要两个。</zh>
    </example>
    <example question="SD" formula="PITYSD(PITYCURVE(0.6%,90,74,6%))" result="24.312263532809077">
      <en>How far the pulls to a hit stray from their mean of 62.3.</en>
      <zh>出货抽数围绕期望 62.3 的波动。</zh>
    </example>
    <example question="PROB" formula="PITYPROB(300,PITYCURVE(0.6%,90,74,6%),,{0.5,1},3,40,TRUE)" result="0.9015476519620851">
      <en>Three copies in 300 pulls, from pity 40 with the guarantee.</en>
      <zh>已垫 40 抽且是大保底，300 抽内拿到三个 UP。</zh>
    </example>
    <example question="INV" formula="PITYINV({0.5;0.99;1},PITYCURVE(0.6%,90,74,6%))" result="{76;83;90}">
      <en>The median player, the unlucky one in a hundred, and the worst case.</en>
      <zh>中位数、百人中最非的那位，以及最坏情况。</zh>
    </example>
    <example question="SIM" formula="PITYSIM(10000,1,PITYCURVE(0.6%,90,74,6%),,{0.5,1})" result="{93.2452,0.4262363844647064}">
      <en>Ten thousand players, beside an exact mean of 93.45.</en>
      <zh>模拟一万名玩家，精确期望是 93.45。</zh>
    </example>
    <example question="INFO" formula="PITYINFO(PITYCURVE(0.6%,90,74,6%),,{0.5,1},3,40,TRUE)">
      <en>Check that the banner was read as you meant it.</en>
      <zh>核对卡池规则是否被正确读入。</zh>
    </example>
  </family>

  <function name="PITYMODEL" returns="model" names="rates model_base model_soft model_step model_hard at cap total featured share sure_at sure_after copies pity losses spark spent batch" either="rates model_base">
    <en>A model of a gacha banner with pity, from names and values. Ask it with ODDSEXP, ODDSINV and the like.</en>
    <zh>把带保底的卡池存成模型，再用 ODDSEXP、ODDSINV 等函数算抽数。</zh>
    <details>
      <en>
Give the curve as `rates`, as its corners (`rates` with `at`), or as `base`, `soft`, `step` and `hard`, which mean what
they do in PITYCURVE. `total` scales `rates`, `base`, `step` and `cap`.

`sure_at` and `sure_after` count from now, so take off the pulls already made on this banner, and leave them off
once the item has dropped. Each works once: it lapses when a hit gives a copy, but not when a spark does.

ODDSCOUNT gives the mean copies from the whole batches that a budget buys, sparks included.
      </en>
      <zh>
概率表有三种写法：直接给 `rates`；给折线的节点（`rates` 加 `at`）；或给 `base`、`soft`、`step`、`hard`，含义与 PITYCURVE 相同。`total` 换算 `rates`、`base`、`step` 和 `cap`。

`sure_at` 和 `sure_after` 从现在算起：请扣除本卡池已抽的抽数，已经抽到过目标就不要填。它们只生效一次，抽到目标后即失效；用井兑换则不会使其失效。

ODDSCOUNT 给出预算内按整次连抽平均能得到几个目标，含井兑换的。
      </zh>
    </details>
    <example formula='ODDSEXP(PITYMODEL("base",5.1%,"soft",9,"step",51%,"featured",{0.5,1},"share",1/3))' result='34.44926426164918'>
      <en>A named one of three rate-ups.</en><zh>三个 UP 中指定的一个。</zh>
    </example>
    <example formula='ODDSEXP(PITYMODEL("base",2%,"soft",51,"step",2%,"featured",0.5,"sure_after",150))' result='66.160562065295'>
      <en>Half of the hits are wanted, and after 150 pulls without it the next one is.</en><zh>出货有一半是目标；150 抽仍未抽到，则下一次出货必是目标。</zh>
    </example>
    <example formula='ODDSEXP(PITYMODEL("base",0.6%,"soft",74,"step",6%,"hard",90,"featured",{0.5,1},"copies",3))' result='280.3379941783394'>
      <en>Three copies, with soft pity and a 50/50.</en><zh>软保底加大小保底，抽 3 个。</zh>
    </example>
  </function>

  <function name="PITYCURVE" arguments="base hard soft step" returns="table">
    <en>The chance of a hit on each pull since the last, as a column: the rates that the other PITY functions take.</en>
    <zh>生成上次出货后每一抽的出货概率（一列），供其他 PITY 函数作为概率表使用。</zh>
    <details>
      <en>
Pull k has `base`. From pull `soft` on it has base + step × (k − soft + 1), at most 1, so pull `soft` is the first
that is raised: "after 50 misses" is a `soft` of 51. Pull `hard` has 1. The curve rises only where both `soft` and
`step` are given. It ends at the first 1, but has at least two entries, and a flat curve has just two.
      </en>
      <zh>
每一抽的概率是 `base`。从第 `soft` 抽起，第 k 抽为 base + step × (k − soft + 1)，最大为 1，也就是说第 `soft` 抽已经提升：“50 抽未出后提升”应填 51。第 `hard` 抽为 1。`soft` 和 `step` 都填了，概率才会提升。列表到第一个 1 为止，但至少有两项；概率恒定时恰好两项。
      </zh>
    </details>
    <example formula="PITYCURVE(10%,5,3,20%)" result="{0.1;0.1;0.3;0.5;1}">
      <en>10%, rising by 20% from pull 3, and sure on pull 5.</en>
      <zh>基础 10%，第 3 抽起每抽提升 20%，第 5 抽必出。</zh>
    </example>
  </function>

  <function name="PITYRATE" arguments="rates total featured">
    <en>The overall rate of a banner: wanted hits per pull in the long run, pity and guarantees included.</en>
    <zh>卡池的综合概率：含保底在内，长期平均每抽得到目标的概率。</zh>
    <details>
      <en>
It starts from state 0. Where luck decides which part of a state table the player ends up in for good, it is the mean
over all players. Those who can win no more count as 0, so a curve that ends in 0 has an overall rate of 0.
      </en>
      <zh>
从状态 0 算起。如果玩家会因运气不同而永久停留在状态表的不同部分，结果是所有玩家的平均值。再也抽不到目标的玩家按 0 计，所以以 0 结尾的概率表，综合概率为 0。
      </zh>
    </details>
    <example formula="PITYRATE(PITYCURVE(0.6%,90,74,6%),,{0.5,1})" result="0.010701367857014504">
      <en>The featured item comes once in 93.4 pulls.</en>
      <zh>平均 93.4 抽一个 UP。</zh>
    </example>
  </function>

  <function name="PITYBASE" arguments="overall hard soft step">
    <en>The base rate at which a pity curve gives this overall rate.</en>
    <zh>由综合概率反推保底曲线的基础概率。</zh>
    <details>
      <en>
It is the least `base` for which `PITYRATE(PITYCURVE(base, hard, soft, step))` is `overall`. Where the pity alone
gives more than that, the answer is `#NUM!`; `PITYRATE(PITYCURVE(0, hard, soft, step))` is the lowest target that
can be met. `overall` counts every hit, wanted or not.
      </en>
      <zh>
结果是使 `PITYRATE(PITYCURVE(base, hard, soft, step))` 等于 `overall` 的最小 `base`。仅靠保底就已超过目标时为 `#NUM!`；能达到的最低目标是 `PITYRATE(PITYCURVE(0, hard, soft, step))`。`overall` 计入所有出货，不论是不是 UP。
      </zh>
    </details>
    <example formula="PITYBASE(1/55,90,74,6%)" result="0.009581451548229213">
      <en>The base rate for one hit in 55 pulls.</en>
      <zh>想要平均 55 抽出一次货，基础概率该定多少。</zh>
    </example>
  </function>

  <function name="PITYPRD" arguments="overall">
    <en>The constant C of a pseudo-random distribution, where try k since the last success has chance C × k.</en>
    <zh>伪随机分布（PRD）的常数 C：上次触发后第 k 次的概率为 C × k。</zh>
    <details>
      <en>
This is how Warcraft III and Dota 2 even out critical strikes. `PITYCURVE(0,,1,C)` is its curve, for the other PITY
functions.
      </en>
      <zh>
《魔兽争霸 III》和《Dota 2》用这种方法让暴击更均匀。它的概率表是 `PITYCURVE(0,,1,C)`，可用于其他 PITY 函数。
      </zh>
    </details>
    <example formula="PITYPRD(25%)" result="0.08474409185231699">
      <en>A 25% effect starts at 8.5%.</en>
      <zh>标称 25% 的效果，第一次的概率是 8.5%。</zh>
    </example>
  </function>

  <message id="not_a_state_table"><en>It has {0} {0|row|rows} and {1} columns. Give one row or one column of chances, or a state table of three columns (chance, state after a win, state after a loss) and two rows or more.</en><zh>区域有 {0} 行 {1} 列。请给出一行或一列概率，或者三列（概率、中后状态、歪后状态）且至少两行的状态表。</zh></message>
  <message id="no_such_state"><en>There is no such state. The table's states are its rows, numbered from 0 to {0}.</en><zh>没有这个状态。状态表每行是一个状态，编号从 0 到 {0}。</zh></message>
  <message id="past_sure_pull"><en>Pull {0} is sure to hit, so at most {1} can have missed. Count the pulls since the last hit.</en><zh>第 {0} 抽必定出货，所以最多只能垫 {1} 抽。请填上次出货之后的抽数。</zh></message>
  <message id="spent_too_many"><en>It must be below spark, which is {0}. Count only the pulls since the last spark, and take the copies already earned off copies.</en><zh>应小于井的抽数 {0}。请只填上次兑换之后的抽数，已能兑换的个数请从 copies 中扣除。</zh></message>
  <message id="ends_at_zero"><en>The last rate repeats for ever, so a player who gets this far never hits again, and there is no mean. End the list with a rate above 0, or give a spark; PROB still gives the true chance.</en><zh>最后一项会一直沿用，垫到这里的玩家再也不会出货，所以没有期望值。请让最后一项大于 0，或者设置井；PROB 仍可给出真实概率。</zh></message>
  <message id="never_wanted"><en>The last chance repeats for ever, so a player who gets this far never wins, and there is no mean. End it with a chance above 0, or give a spark; PROB still gives the true chance.</en><zh>最后一项会一直沿用，歪到这里的玩家再也抽不到目标，所以没有期望值。请让最后一项大于 0，或者设置井；PROB 仍可给出真实概率。</zh></message>
  <message id="dead_end"><en>The player can reach states of chance 0 that losses never leave, so there is no mean. Correct their chance or their state after a loss, or give a spark; PROB still gives the true chance.</en><zh>玩家可能进入概率为 0、怎么歪都出不来的状态，所以没有期望值。请修正这些状态的概率或歪后状态，或者设置井；PROB 仍可给出真实概率。</zh></message>
  <message id="few_finish"><en>Only {0%} of players are ever done. Ask for less.</en><zh>最终只有 {0%} 的玩家能达成。请降低目标。</zh></message>
  <message id="too_much_work"><en>This is past the limit of work for one formula. Use fewer copies, states or pulls, or a shorter curve, or split a what-if table.</en><zh>超出了单个公式的计算量上限。请减少目标个数、状态数或抽数，缩短概率表，或拆分假设分析表。</zh></message>
  <message id="too_many_states"><en>With share, sure_at or sure_after the banner is followed state by state, and this one has more than {0} states. Use fewer copies, a smaller spark, batch, sure_at or sure_after, or a shorter curve.</en><zh>使用 share、sure_at 或 sure_after 时需要逐个状态计算，而这个卡池超过了 {0} 个状态。请减少目标个数，减小 spark、batch、sure_at 或 sure_after，或缩短概率表。</zh></message>
  <message id="curve_too_long"><en>The curve would have more than {0} entries. Use an earlier hard pity or a larger step.</en><zh>概率表将超过 {0} 项。请把硬保底提前，或加大递增概率。</zh></message>
  <message id="pity_gives_more"><en>The pity alone gives more than this, even at a base of 0. Raise the target, or make the pity later.</en><zh>即使基础概率为 0，仅靠保底也已超过这个值。请提高目标，或把保底推后。</zh></message>
  <message id="constant_too_small"><en>The constant would be too small for a cell to hold. Use a rate of 1e-153 or more.</en><zh>常数太小，单元格无法表示。综合概率请不要低于 1e-153。</zh></message>

  <message id="flat"><en>Every pull hits with chance {0%}.</en><zh>每一抽的出货概率都是 {0%}。</zh></message>
  <message id="starts"><en>The first pull after a hit has chance {0%}.</en><zh>出货后第 1 抽的概率是 {0%}。</zh></message>
  <message id="changes"><en>That first changes on pull {0}, to {1%}.</en><zh>第 {0} 抽开始变化，为 {1%}。</zh></message>
  <message id="ends_sure"><en>Pull {0} is sure to hit.</en><zh>第 {0} 抽必定出货。</zh></message>
  <message id="ends_open"><en>From pull {0} on it stays at {1%}, with no hard pity.</en><zh>第 {0} 抽起保持 {1%}，没有硬保底。</zh></message>
  <message id="unused_entries"><en>The {0} {0|entry|entries} after it {0|is|are} never reached.</en><zh>其后的 {0} 项不会用到。</zh></message>
  <message id="all_wanted"><en>Every hit is the wanted one.</en><zh>出货即为目标。</zh></message>
  <message id="share"><en>A hit is the wanted one with chance {0%}, with no guarantee.</en><zh>出货是目标的概率为 {0%}，没有大保底。</zh></message>
  <message id="by_losses"><en>A hit is the wanted one with chance {0%} at first, and {2%} after {1} {1|loss|losses} in a row.</en><zh>出货是目标的概率起初为 {0%}，连续歪 {1} 次后为 {2%}。</zh></message>
  <message id="losses_now"><en>After {0} {0|loss|losses} so far, the next hit has {1%}.</en><zh>目前已歪 {0} 次，下次出货是目标的概率为 {1%}。</zh></message>
  <message id="state_table"><en>A table of {0} states decides which hits are wanted; the player is in state {1}, where the chance is {2%}.</en><zh>出货是否为目标由 {0} 个状态的状态表决定；当前处于状态 {1}，概率为 {2%}。</zh></message>
  <message id="capped"><en>No pull but a hard pity has more than {0%}.</en><zh>除硬保底外，每一抽的概率上限为 {0%}。</zh></message>
  <message id="soft_past_hard"><en>Note: soft is {0} and hard is {1}, so the chance never rises. Are they swapped?</en><zh>注意：软保底是第 {0} 抽，硬保底是第 {1} 抽，概率不会递增。两者是否填反了？</zh></message>
  <message id="shared_wins"><en>That counts every rate-up: only {0%} of them give a copy, and the rest still count as wins.</en><zh>以上把各个 UP 都算在内：其中只有 {0%} 真正得到目标，其余同样不算歪。</zh></message>
  <message id="copy_at"><en>If no hit has given a copy by then, pull {0} does.</en><zh>若此前没有抽到目标，第 {0} 抽必得。</zh></message>
  <message id="copy_after"><en>If no hit has given a copy in {0} {0|pull|pulls}, the next hit does.</en><zh>若 {0} 抽内没有抽到目标，下一次出货必得。</zh></message>
  <message id="sure_after_unused"><en>Note: sure_after has no effect, since sure_at comes first.</en><zh>注意：sure_at 先生效，sure_after 不起作用。</zh></message>
  <message id="goal"><en>The player is done at {0} {0|copy|copies}.</en><zh>拿到 {0} 个即达成。</zh></message>
  <message id="missed"><en>{0} {0|pull has|pulls have} already missed.</en><zh>已垫 {0} 抽。</zh></message>
  <message id="sparks"><en>A spark gives a copy every {0} {0|pull|pulls}, the next in {1}.</en><zh>每 {0} 抽可兑换一个，距下次兑换还有 {1} 抽。</zh></message>
  <message id="spent_unused"><en>Note: spent has no effect, since there is no spark.</en><zh>注意：没有设置井，spent 不起作用。</zh></message>
  <message id="batches"><en>Pulls are bought {0} at a time.</en><zh>每次 {0} 连抽。</zh></message>
  <message id="corners_rise"><en>The pulls must rise, from 1 or more. Give one for each entry of rates.</en><zh>抽数必须从 1 起逐项增大，并与 rates 逐项对应。</zh></message>
</catalogue>
