<?xml version="1.0" encoding="UTF-8"?>
<catalogue id="chain">
  <title><en>Any other rule</en><zh>自定义规则：状态转移</zh></title>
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

For levels that go up and down, UPGRADE builds the table for you.
    </en>
    <zh>
把规则写成若干状态和它们之间的转移概率：排位段位、棋盘玩法、多阶段合成都可以。`moves` 是不含行名的方阵（上方的表头行会被跳过），第 i 行第 j 列是从状态 i 转到状态 j 的概率，状态从 0 编号。T 是从状态 `from` 走到终点的总花费。

- 空白按 0 算；一行不足 `total` 的部分是原地不动的概率。填 `"sum"` 时，每行各自按权重换算。
- 整行为空或只通向自身的状态是终点。只有一个终点时，到达它即达成；有多个时，用 `goal` 指定哪个算达成，其余都算失败。没有终点、有多个终点却未填 `goal`、`goal` 不是终点，都返回 `#NUM!`。
- 有可能走到失败终点或陷入死循环时，没有期望值。PROB 仍是真实概率，预算填得极大就得到最终达成的概率。
- 每走一步（含原地不动）都要付出所在状态的 `cost`。默认为 1，此时 T 就是步数；某个状态填 1、其余填 0，T 就是从该状态出发的步数。只有终点的花费可以留空。
- PROB 的输入和 INV 的结果都是预算。它们要求玩家可能经过的每个状态的花费都是整数。

等级有升有降的强化，用 UPGRADE 即可，不必自己列表。
    </zh>
  </about>
  <method>
    <en>
Whether the player can be stuck, and the best and worst case, are read from the arrows alone, so no
rounding decides them. EXP and SD remove one state at a time. After Grassmann, Taksar and Heyman, the chance
of leaving a state is the sum of its ways out, never 1 minus the chance of coming back, so a mean of 1e13
or 1e300 keeps its digits. Chances are held in double-double, and the variance is carried as such, not as a
difference of squares. Where most states come to lead to most others, the same removal runs on a full
matrix of plain doubles, and its answer is used only if a bound on its error holds.

PROB and INV remove the free states the same way, and count the budget in steps of the costs' greatest
common divisor. They walk it a step at a time in extended precision, keeping the curve so that a column of
budgets is walked once. Where the costs are few steps each and the budget is far, they square the matrix of
one step instead, so that the work grows with the budget's logarithm. Evenly spaced budgets then share the
work: the chances of finishing within 1 to 31 strides are found once, and most budgets take one dot product.
A budget so large that Kac's moment
bound leaves no visible tail is answered at once.
    </en>
    <zh>
玩家会不会卡住，以及最好和最坏情况，只由状态之间的连线决定，不受舍入影响。EXP 和 SD 逐个消去状态。按照 Grassmann、Taksar 与 Heyman 的方法，离开一个状态的概率取各条出路之和，而不是用 1 减去返回的概率，所以期望达到 1e13 甚至 1e300 也不损失有效数字。概率用双倍双精度保存；方差直接递推，不用平方相减。多数状态两两相通时，改在双精度的完整矩阵上做同样的消去，且只在误差界成立时才采用其结果。

PROB 和 INV 先用同样的方法消去免费状态，再以各项花费的最大公约数为一步来计算预算。它们用扩展精度逐步递推并保存整条曲线，所以一列预算只需递推一遍。各项花费都只有几步而预算很大时，改为对单步转移矩阵反复平方，计算量只随预算的对数增长；等间距的一列预算会先算好 1 到 31 个间距内达成的概率，之后多数预算只需一次点积。预算大到由 Kac 矩不等式可知剩余概率已不可见时，直接给出结果。
    </zh>
  </method>
  <limit functions="CHAINEXP CHAINMODEL CHAINSD CHAININFO">
    <en>2,000 states where each leads to every other, or 600 if the total is also nearly certain or past 1e100. 5,000 states where each leads to a few neighbours.</en>
    <zh>状态两两相通时最多 2,000 个；如果总花费又几乎是定值或超过 1e100，则最多 600 个。每个状态只通向邻近几个时最多 5,000 个。</zh>
  </limit>
  <limit functions="CHAINPROB CHAININV">
    <en>In steps of the costs' common divisor: a budget of 10 million, 14 million for the budget and the costs within it together, and 2 to 6 billion for the budget times the moves. A budget of 2^53 where all the costs add up to 650 steps or fewer. Past that, round the costs to a coarser unit.</en>
    <zh>以各项花费的公约数为一步：预算最多一千万步，预算与预算内的各项花费合计最多 1400 万步，预算步数乘以转移条数最多约 20 亿到 60 亿。所有花费合计不超过 650 步时，预算可达 2^53 步。超出时请把花费取整到更大的单位。</zh>
  </limit>
  <limit functions="CHAINSIM">
    <en>About 250 million moves over all its runs. A long stay counts as three.</en>
    <zh>所有轮次合计约 2.5 亿次转移。长时间原地不动按三次计。</zh>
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

  <function name="CHAINMODEL" returns="model" names="moves total cost from goal">
    <en>A model of states and the moves between them, from names and values. Ask it with ODDSEXP, ODDSINV and the like.</en>
    <zh>用名称和值描述状态及其转移，得到一个模型，供 ODDSEXP、ODDSINV 等函数使用。</zh>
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
  <message id="row_over"><en>The moves from state {0} come to {1}, which is more than the total of {2}. Lower them, or give total as 100, 10000 or "sum", as the table needs. Each row, not each column, holds the moves from one state.</en><zh>从状态 {0} 出发的概率合计为 {1}，超过了满值 {2}。请调低数值，或按实际情况把 total 设为 100、10000 或 "sum"。注意从同一状态出发的概率应填在一行，而不是一列。</zh></message>
  <message id="no_such_state"><en>There is no such state. Give a number from 0, the first row, to {0}.</en><zh>没有这个状态。请填 0（第一行）到 {0} 之间的数。</zh></message>
  <message id="not_an_end"><en>That state leads on to others, so it is not an end. Clear its row, or name an end, counting from 0.</en><zh>该状态还会转到其他状态，不是终点。请清空它所在的行，或改填一个终点（从 0 编号）。</zh></message>
  <message id="no_end"><en>Every state leads on to another, so the chain has no end. Clear the row of the state that means done.</en><zh>每个状态都会转到其他状态，没有终点。请清空表示达成的那个状态所在的行。</zh></message>
  <message id="which_end"><en>States {0} and {1} are both ends. Give the one that means done as goal, counting from 0.</en><zh>状态 {0} 和状态 {1} 都是终点。请用 goal 指定哪一个算达成（从 0 编号）。</zh></message>
  <message id="ruin"><en>The player can end in state {0} (row {1}), which is not the goal, so there is no mean. Give that state a way out, or use PROB: {2%} of players finish.</en><zh>玩家可能止步于状态 {0}（第 {1} 行），而它不是目标，所以没有期望值。请给该状态加一条出路，或改用 PROB：最终有 {2%} 的玩家达成。</zh></message>
  <message id="endless"><en>The player can reach state {0} (row {1}), from which no moves lead to the goal, so there is no mean. Give it a way there, or use PROB: {2%} of players finish.</en><zh>玩家可能走到状态 {0}（第 {1} 行），从那里再也到不了目标，所以没有期望值。请加一条通向目标的路，或改用 PROB：最终有 {2%} 的玩家达成。</zh></message>
  <message id="fractional"><en>PROB and INV need whole costs, and state {0} costs {1}. Count the costs in a smaller unit, or round them.</en><zh>PROB 和 INV 要求花费是整数，而状态 {0} 的花费是 {1}。请改用更小的单位，或把花费取整。</zh></message>

  <!-- UPGRADE says these too. -->
  <message id="few_finish"><en>Some players are never done: {0%} finish, whatever the budget. Ask for less than that.</en><zh>有些玩家永远无法达成：预算再多，也只有 {0%} 的玩家能达成。请填比这更小的概率。</zh></message>
  <message id="unit_too_fine"><en>The budget is counted in steps of {0}, the common divisor of the costs, and this takes more steps than the limit. Round the costs to a coarser unit, such as hundreds or thousands of that.</en><zh>预算以各项花费的公约数 {0} 为一步来计算，所需步数超过了上限。请把花费取整到更大的单位，如它的一百倍或一千倍。</zh></message>
  <message id="too_many_steps"><en>This many steps through this many states is past the limit of work. Use fewer states or levels, or a smaller budget.</en><zh>状态和步数都太多，超出了计算量上限。请减少状态数或等级数，或调低预算。</zh></message>
</catalogue>
