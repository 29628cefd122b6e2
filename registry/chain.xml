<?xml version="1.0" encoding="UTF-8"?>
<catalogue id="chain">
  <title><en>States and moves</en><zh>状态转移表</zh></title>
  <about>
    <en>
Write the rule as states and the chances of moving between them: a ranked ladder, a board game, a craft
with several stages. `moves` is a square table, with no labels beside it; header rows above it are skipped. Row i, column j is the chance of going from
state i to state j, both counted from 0. T is the total paid on the way from state `from` to the end.

- A blank is 0, and what a row lacks of `total` is the chance of staying. `"sum"` scales each row by its own sum.
- A state whose row is empty, or leads only to itself, is an end. With one end, that is done. With several,
  `goal` names the done one and the others are ruin. No end, several without `goal`, or a `goal` that is not
  an end is `#NUM!`.
- Where ruin or an endless loop can be reached, there is no mean. PROB is still the true chance, and a huge
  budget gives the chance of ever finishing.
- Each step, a stay too, costs the `cost` of the state being left. At the default of 1, T counts steps. With 1
  for one state and 0 for the rest, T counts the steps taken from that state. Only an end's cost may be blank.
- PROB takes a budget and INV gives one. They need a whole cost in every state that the player can pass through.
- CHAINMODEL also takes `unit`, for costs that are very large or not whole. A payment between two multiples of it is
  made as one or the other, at the chances that keep its mean. EXP and SIM do not move. PROB, INV and SD describe the
  rounded payments, still in the currency, and ODDSINFO says how much the SD grew.

For levels that go up and down, [UPGRADE](upgrade.md) builds the table for you, and for counters, [RULESMODEL](rules.md).
    </en>
    <zh>
把规则写成若干状态和它们之间的转移概率：排位段位、棋盘玩法、多阶段合成都可以。`moves` 是不含行名的方阵（上方的表头行会被跳过），第 i 行第 j 列是从状态 i 转到状态 j 的概率，状态从 0 编号。T 是从状态 `from` 走到终点的总花费。

- 空白按 0 算；一行不足 `total` 的部分是原地不动的概率。填 `"sum"` 时，每行各自按权重换算。
- 整行为空或只通向自身的状态是终点。只有一个终点时，到达它即达成；有多个时，用 `goal` 指定哪个算达成，其余都算失败。没有终点、有多个终点却未填 `goal`、`goal` 不是终点，都返回 `#NUM!`。
- 有可能走到失败终点或陷入死循环时，没有期望值。PROB 仍是真实概率，预算填得极大就得到最终达成的概率。
- 每走一步（含原地不动）都要付出所在状态的 `cost`。默认为 1，此时 T 就是步数；某个状态填 1、其余填 0，T 就是从该状态出发的步数。只有终点的花费可以留空。
- PROB 的输入和 INV 的结果都是预算。它们要求玩家可能经过的每个状态的花费都是整数。
- CHAINMODEL 还可以填 `unit`（计价单位），用于数额很大或不是整数的花费。介于它的两个整数倍之间的花费，按保持期望不变的概率取其中之一。EXP 和 SIM 不受影响；PROB、INV 和 SD 描述取整后的花费，单位仍是原来的货币。ODDSINFO 会说明标准差增大了多少。

等级有升有降的强化，用 [UPGRADE](upgrade.md)；带计数器的玩法，用 [RULESMODEL](rules.md)。都不必自己列表。
    </zh>
  </about>
  <method>
    <en>
With p(i,j) the chance of a move and c(i) the cost of a step, the means solve m(i) = c(i) + Σ p(i,j) m(j).
The same engine answers UPGRADE, and every model whose states are found from a start and a step.

| Question | Method |
|---|---|
| Can a player be stuck? The best and worst case | From the arrows alone, so no rounding decides them: strong components (Tarjan, 1972) and shortest paths |
| EXP, SD | Elimination, a component at a time. Removing k adds p(i,k) p(k,j) / s to p(i,j), where s is the sum of k's ways out and never 1 − p(k,k) (Grassmann, Taksar and Heyman, 1985). So a mean of 1e300 keeps its digits. The variance is carried as such, not as a difference of squares. The few states that lie on every cycle go last |
| EXP, SD where most states lead to most others | The same on a full matrix of plain doubles, used only if a bound on its error holds |
| PROB, INV | The forward equation x(j,t) = Σ x(i, t − c(i)) p(i,j), in steps of the costs' greatest common divisor. A large chain visits only the states and totals that hold players. The curve is kept, so a column of budgets is walked once |
| PROB, INV at a far budget | x Pⁿ by repeated squaring, where the costs are few steps each. Each row is scaled back to a sum of 1 |
| PROB past all visible play | Kac's moment bound: P(T > xM) ≤ x e^(1−x), where M is the longest mean from any state |
| `unit` u | A cost (k + f) u is paid as k u, and with chance f one more u. That keeps the mean, and adds f (1 − f) u² to the variance at each payment |
    </en>
    <zh>
记 p(i,j) 为转移概率、c(i) 为每步花费，则期望满足 m(i) = c(i) + Σ p(i,j) m(j)。UPGRADE，以及所有由“起点加一步规则”找出状态的模型，都用同一套算法求解。

| 问题 | 方法 |
|---|---|
| 玩家会不会卡住；最好和最坏情况 | 只看状态之间的连线，不受舍入影响：强连通分量（Tarjan，1972）和最短路径 |
| EXP、SD | 逐个分量消元。消去 k 时，p(i,j) 加上 p(i,k) p(k,j) / s，其中 s 取 k 的各条出路之和，而不用 1 − p(k,k)（Grassmann、Taksar 与 Heyman，1985），所以期望达到 1e300 也不损失有效数字。方差直接递推，不用平方相减。所有回路都经过的少数状态最后消去 |
| 多数状态两两相通时的 EXP、SD | 在双精度的完整矩阵上做同样的消元，只在误差界成立时才采用 |
| PROB、INV | 以各项花费的最大公约数为一步，按前向方程 x(j,t) = Σ x(i, t − c(i)) p(i,j) 递推。状态很多时，只计算有玩家的状态和累计花费。整条曲线会保存下来，一列预算只需递推一遍 |
| 预算很大时的 PROB、INV | 各项花费都只有几步时，用反复平方求 x Pⁿ，每行都重新归一 |
| 剩余概率已不可见时的 PROB | Kac 矩不等式：P(T > xM) ≤ x e^(1−x)，其中 M 是从各状态出发的最大期望 |
| 计价单位 u | 花费 (k + f) u 先付 k u，再以概率 f 多付一个 u。期望不变，每笔花费使方差增加 f (1 − f) u² |
    </zh>
  </method>
  <limit functions="CHAINEXP CHAINMODEL CHAINSD CHAININFO">
    <en>5,000 states, where each leads to a few neighbours.</en>
    <zh>每个状态只通向邻近几个时，最多 5,000 个状态。</zh>
  </limit>
  <limit functions="CHAINEXP CHAINSD CHAININFO">
    <en>2,000 states, where each leads to every other.</en>
    <zh>状态两两相通时，最多 2,000 个状态。</zh>
  </limit>
  <limit functions="CHAINEXP CHAINSD CHAININFO">
    <en>600 states, where each leads to every other and the total is nearly certain or past 1e100.</en>
    <zh>状态两两相通，且总花费几乎是定值或超过 1e100 时，最多 600 个状态。</zh>
  </limit>
  <limit functions="CHAINPROB CHAININV">
    <en>A budget of 10 million steps, where a step is the costs' common divisor or `unit`. A refusal names a unit that fits.</en>
    <zh>以各项花费的公约数或 `unit` 为一步，预算最多一千万步。超出时会给出一个可用的计价单位。</zh>
  </limit>
  <limit functions="CHAINPROB CHAININV">
    <en>At a budget of 10 million steps, the states' costs may add up to 4 million. A smaller budget leaves room for more.</en>
    <zh>预算为一千万步时，各状态的花费合计最多 400 万步。预算越小，可容纳的花费越多。</zh>
  </limit>
  <limit functions="CHAINPROB CHAININV">
    <en>The budget's steps, times the moves in the table, may come to 500 million.</en>
    <zh>预算的步数乘以表中的转移条数，可达 5 亿。</zh>
  </limit>
  <limit functions="CHAINPROB CHAININV">
    <en>A budget of 2^53, where all the costs add up to 650 steps or fewer.</en>
    <zh>各状态的花费合计不超过 650 步时，预算可达 2^53。</zh>
  </limit>
  <limit functions="CHAINSIM">
    <en>250 million moves over all its runs. A long stay counts as three.</en>
    <zh>所有轮次合计 2.5 亿次转移。长时间原地不动按三次计。</zh>
  </limit>

  <argument id="moves" shape="square" type="rate">
    <en>A square table: row i, column j is the chance of going from state i to state j, counted from 0. What a row lacks is the chance of staying. An empty row is an end.</en>
    <zh name="转移表">方阵：第 i 行第 j 列是从状态 i 转到状态 j 的概率，状态从 0 编号。一行不足满值的部分为原地不动，整行为空即终点。</zh>
  </argument>
  <argument id="total" type="total" default="1" zero="default" sum="yes">
    <en>What each row is out of, such as 100 or 10000, or "sum" for weights. Leave it off for chances.</en>
    <zh name="满值">每行的满值，如 100 或 10000；按权重计算时填 "sum"。表中本身是概率时省略。</zh>
  </argument>
  <argument id="cost" shape="companion" type="amount" default="1" blank="keep">
    <en>What a step from each state costs, or one number for all. 1 if left off, which counts steps.</en>
    <zh name="花费">从每个状态走一步的花费，或所有状态共用的一个数。省略时为 1，即计算步数。</zh>
  </argument>
  <argument id="from" type="count" default="0">
    <en>The state where the player starts. 0, the first row, if left off.</en>
    <zh name="起始状态">玩家从哪个状态开始。省略时为 0，即第一行。</zh>
  </argument>
  <argument id="goal" type="count" default="none">
    <en>Which end means done, where there are several. The others are ruin.</en>
    <zh name="目标状态">有多个终点时，哪一个算达成。其余终点算失败。</zh>
  </argument>
  <argument id="unit" type="count" default="0" zero="default">
    <en>For percentiles at real prices: each payment is made as one of the two nearest multiples of this, at the chances that keep its mean. No rounding if left off.</en>
    <zh name="计价单位">用于按真实价格求分位数：每笔花费按保持期望不变的概率，取为它最接近的两个整数倍之一。省略时不取整。</zh>
  </argument>

  <family name="CHAIN" arguments="moves total cost from goal">
    <what><en>total paid to reach the end of a chain of states</en><zh>按状态转移表走到终点的总花费</zh></what>
    <example question="EXP" formula="CHAINEXP({0,0.5,0;0.5,0,0.5;0,0,0})" result="6">
      <en>Games until two wins in a row, at even odds.</en>
      <zh>胜率五成，打出两连胜所需的局数。</zh>
    </example>
    <example question="SD" formula="CHAINSD({0,0.5,0;0.5,0,0.5;0,0,0})" result="4.69041575982343">
      <en>The spread of that number: the square root of 22.</en>
      <zh>上述局数的标准差，即 22 的平方根。</zh>
    </example>
    <example question="PROB" formula="CHAINPROB(1000,{0,0,0,0;40,0,60,0;0,40,0,60;0,0,0,0},100,,1,3)" result="0.47368421052631576">
      <en>Reaching three stars from one before falling to none, winning 60% of games.</en>
      <zh>胜率 60%，从一星打到三星而中途不掉光的概率。</zh>
    </example>
    <example question="INV" formula="CHAININV(0.9,{0,0.5,0;0.5,0,0.5;0,0,0},,10)" result="120">
      <en>The budget that gets nine players in ten two wins in a row, at 10 a game.</en>
      <zh>每局花费 10，让九成玩家打出两连胜所需的预算。</zh>
    </example>
    <example question="SIM" formula="CHAINSIM(10000,1,{0,0.5,0;0.5,0,0.5;0,0,0})" result="{5.9537,0.04665461709552042}">
      <en>10,000 players, beside the exact mean of 6.</en>
      <zh>模拟一万名玩家，可与精确期望 6 对照。</zh>
    </example>
    <example question="INFO" formula="CHAININFO({0,0.5,0;0.5,0,0.5;0,0,0},,{2,3,0})">
      <en>Shows the start, the end and the costs as they were read.</en>
      <zh>查看起点、终点和花费是怎样被理解的。</zh>
    </example>
  </family>

  <function name="CHAINMODEL" returns="model" names="moves total cost from goal unit">
    <en>A model of states and the moves between them, from names and values. Ask it with ODDSEXP, ODDSINV and the like.</en>
    <zh>把状态转移表存成模型，再用 ODDSEXP、ODDSINV 等函数算走到终点的花费。</zh>
    <example formula='ODDSEXP(CHAINMODEL("moves",{0.5,0.5,0;0.5,0,0.5;0,0,1}))' result='6'>
      <en>Two heads in a row.</en><zh>连续两次正面。</zh>
    </example>
  </function>

  <message id="states"><en>A chain of {0} {0|state|states}, counted from 0. The player starts in state {1} and is done in state {2}.</en><zh>共 {0} 个状态，从 0 编号。玩家从状态 {1} 开始，到达状态 {2} 即达成。</zh></message>
  <message id="already_done"><en>So the player is already done.</en><zh>因此一开始就已达成。</zh></message>
  <message id="one_cost"><en>Each step costs {0}.</en><zh>每步花费 {0}。</zh></message>
  <message id="costs"><en>A step costs from {0} to {1}.</en><zh>每步花费 {0} 到 {1} 不等。</zh></message>
  <message id="weights"><en>Each row is weights, scaled by its own sum.</en><zh>每行都是权重，按该行之和换算。</zh></message>
  <message id="rest_stays"><en>What a row lacks of {0} is the chance of staying.</en><zh>一行不足 {0} 的部分为原地不动。</zh></message>
  <message id="unreached"><en>{0} {0|state is|states are} never reached.</en><zh>有 {0} 个状态不会走到。</zh></message>
  <message id="row_over"><en>The moves from state {0} come to {1}, which is more than the total of {2}. Lower them, or correct total, which is "sum" for weights. Each row, not each column, holds the moves from one state.</en><zh>从状态 {0} 出发的概率合计为 {1}，超过了满值 {2}。请调低数值，或修正 total（按权重计算时填 "sum"）。注意从同一状态出发的概率应填在一行，而不是一列。</zh></message>
  <message id="no_such_state"><en>There is no such state. Give a number from 0, the first row, to {0}.</en><zh>没有这个状态。请填 0（第一行）到 {0} 之间的数。</zh></message>
  <message id="not_an_end"><en>That state leads on to others, so it is not an end. Clear its row, or name an end, counting from 0.</en><zh>该状态还会转到其他状态，不是终点。请清空它所在的行，或改填一个终点（从 0 编号）。</zh></message>
  <message id="no_end"><en>Every state leads on to another, so the chain has no end. Clear the row of the state that means done.</en><zh>每个状态都会转到其他状态，没有终点。请清空表示达成的那个状态所在的行。</zh></message>
  <message id="which_end"><en>States {0} and {1} are both ends. Give the one that means done as goal, counting from 0.</en><zh>状态 {0} 和状态 {1} 都是终点。请用 goal 指定哪一个算达成（从 0 编号）。</zh></message>
  <message id="ruin"><en>The player can end in state {0} (row {1}), which is not the goal, so there is no mean. Give that state a way out, or use PROB: {2%} of players finish.</en><zh>玩家可能止步于状态 {0}（第 {1} 行），而它不是目标，所以没有期望值。请给该状态加一条出路，或改用 PROB：最终有 {2%} 的玩家达成。</zh></message>
  <message id="endless"><en>The player can reach state {0} (row {1}), from which no moves lead to the goal, so there is no mean. Give it a way there, or use PROB: {2%} of players finish.</en><zh>玩家可能走到状态 {0}（第 {1} 行），从那里再也到不了目标，所以没有期望值。请加一条通向目标的路，或改用 PROB：最终有 {2%} 的玩家达成。</zh></message>
  <message id="fractional"><en>PROB and INV need whole costs, and state {0} costs {1}. Write the costs in their cells in a smaller currency, or give "unit", 1 in CHAINMODEL.</en><zh>PROB 和 INV 要求花费是整数，而状态 {0} 的花费是 {1}。请在单元格里把花费改写成更小的货币单位，或在 CHAINMODEL 中填 "unit", 1。</zh></message>

  <!-- Every family on the chain says these. -->
  <message id="few_finish"><en>Some players are never done: {0%} finish, whatever the budget. Ask for less than that.</en><zh>有些玩家永远无法达成：预算再多，也只有 {0%} 的玩家能达成。请填比这更小的概率。</zh></message>
  <message id="give_unit"><en>The budget is counted in steps of {0}, and this takes more steps than the limit. Give "unit", {1}, which fits and keeps the mean.</en><zh>预算以 {0} 为一步来计算，所需步数超过了上限。请填 "unit", {1}：这个计价单位算得出来，且期望不变。</zh></message>
  <message id="too_many_steps"><en>This many steps through this many states is past the limit of work. Use fewer states or levels, or a smaller budget.</en><zh>状态和步数都太多，超出了计算量上限。请减少状态数或等级数，或调低预算。</zh></message>
  <message id="ask_model"><en>The budget is counted in steps of {0}, the common divisor of the costs, and this takes more steps than the limit. Ask ODDSPROB or ODDSINV of an UPGRADEMODEL or CHAINMODEL with "unit", {1}, which fits and keeps the mean.</en><zh>预算以各项花费的公约数 {0} 为一步来计算，所需步数超过了上限。请改用 UPGRADEMODEL 或 CHAINMODEL 并填 "unit", {1}，再用 ODDSPROB 或 ODDSINV 提问：这个计价单位算得出来，且期望不变。</zh></message>
  <message id="rounded"><en>Each payment is rounded up or down to a multiple of {0}, at the chances that keep its mean.</en><zh>每笔花费按保持期望不变的概率，向上或向下取为 {0} 的整数倍。</zh></message>
  <message id="not_rounded"><en>Every payment is already a multiple of {0}, so the SD does not grow.</en><zh>每笔花费本来就是 {0} 的整数倍，标准差不变。</zh></message>
  <message id="sd_grew"><en>That makes the SD grow by {1%}, to {0}.</en><zh>标准差因此增大 {1%}，为 {0}。</zh></message>
  <message id="sd_kept"><en>That makes the SD grow by less than {1%}: it is {0}.</en><zh>标准差因此增大不到 {1%}，为 {0}。</zh></message>
  <message id="sd_made"><en>That makes the SD grow from 0 to {0}.</en><zh>标准差因此从 0 增大到 {0}。</zh></message>
</catalogue>
