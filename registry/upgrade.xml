<?xml version="1.0" encoding="UTF-8"?>
<catalogue id="upgrade">
  <title><en>Upgrades</en><zh>装备强化</zh></title>
  <about>
    <en>
Entry k of each list, counted from 0, describes an attempt at level k. T is the total paid to get from level
`from` to level `to`. An attempt has one of four outcomes:

| Outcome | Chance | Then |
|---|---|---|
| success | `success` | one level up |
| drop | `down` | to level `down_to`: by default one level down, and level 0 stays |
| destruction | `destroy` | the player pays `replace`, and goes on from level `restart` |
| stay | the rest of `total` | nothing changes |

- All three chances are per attempt. Where a game says "30% of failures destroy the item", `destroy` is
  30% × (1 − success), or give UPGRADEMODEL `fail_destroy`. They are not weights, so `"sum"` is an error.
- After `mercy` drops in a row, the next attempt succeeds, at its usual cost. A drop at level 0 counts, and any
  other outcome resets the count. For a guarantee after failures that lose no level, give UPGRADEMODEL `sure`.
- At the default `cost` of 1, T counts attempts. Costs may be 0: with `cost` 0 and `replace` 1, EXP is the
  items lost, and PROB(0) the chance of losing none.
- PROB takes a budget and INV gives one. They need whole costs, or a model with `unit`.
- A list of n entries has the levels 0 to n, and any other level is `#NUM!`. Every level from `to` up is done,
  however it was reached. Keep the levels below `from` in the lists, since the place is the level.
- A blank in `down` or `destroy` is 0, and in `down_to` the default. A blank `cost`, or a gap in `success`, is `#VALUE!`.

UPGRADEMODEL adds a rising chance, protection and real prices.

- As `step` raises the chance of success, drops and destruction keep their shares of the failures. `cap` never lowers `success`.
  A drop at level 0 is a drop, and ends a run of stays.
- The player buys `protect` wherever it lowers the mean, and not on a tie. Protection against destruction alone needs
  [RULESMODEL](rules.md).
- With `unit`, [as in CHAINMODEL](chain.md), prices in the billions have percentiles. `replace` is a payment by itself, and `protect`
  is added to the attempt's.

ODDSCOUNT gives the mean of the highest level that a budget reaches, up to `to`.
    </en>
    <zh>
每个列表的第 k 项（从 0 数起）描述在 k 级时的一次强化。T 是从 `from` 级强化到 `to` 级的总花费。每次强化有四种结果：

| 结果 | 概率 | 之后 |
|---|---|---|
| 成功 | `success` | 升一级 |
| 掉级 | `down` | 掉到 `down_to` 级：默认掉一级，0 级不变 |
| 损毁 | `destroy` | 支付 `replace`，从 `restart` 级重新开始 |
| 保级 | `total` 的剩余部分 | 等级不变 |

- 三个概率都是就每次强化而言的。如果规则是“失败时有 30% 损毁”，`destroy` 应填 30% ×（1 − 成功率），或在 UPGRADEMODEL 中填 `fail_destroy`。它们不是权重，不能填 `"sum"`。
- 连续掉级 `mercy` 次后，下一次强化必定成功，花费照常。0 级时的掉级也计数，其他任何结果都会清零。如果是“失败不掉级、连续失败 n 次后保底”，请在 UPGRADEMODEL 中填 `sure`。
- `cost` 默认为 1，此时 T 就是强化次数。花费可以为 0：`cost` 填 0、`replace` 填 1，EXP 就是平均损毁件数，PROB(0) 是一件都不损毁的概率。
- PROB 的输入和 INV 的结果都是预算。它们要求花费是整数，否则请用模型并填 `unit`。
- n 项的列表有 0 到 n 级，填其他等级返回 `#NUM!`。不论以何种方式到达 `to` 级或更高，都算达成。位置就是等级，所以低于 `from` 的各级也要留在列表里。
- `down`、`destroy` 中的空白按 0 算，`down_to` 中的空白取默认值。`cost` 留空或 `success` 中间留空返回 `#VALUE!`。

UPGRADEMODEL 还能表示祝福值、保护和真实价格。

- `step` 提高成功率时，掉级和损毁在失败中所占的比例不变。`cap` 不会压低 `success`。0 级时的掉级也算掉级，会打断连续保级。
- 玩家只在 `protect` 能降低期望时购买，持平时不买。只防损毁的保护请用 [RULESMODEL](rules.md)。
- 填了 `unit`（[与 CHAINMODEL 相同](chain.md)），数十亿的价格也能求分位数。`replace` 单独算一笔，`protect` 与当次强化合为一笔。

ODDSCOUNT 给出一笔预算平均最高能强化到几级（不超过 `to`）。
    </zh>
  </about>
  <method>
    <en>
An upgrade is a chain, and is answered as CHAIN is. A state is a level with a count of drops or of stays in a row, and
only counts that can occur get one. A destroyed item passes through one more state, which costs `replace`.

- After k stays the chance of success is max(s, min(s + k × `step`, `cap`, 1)), where s is `success`.
- Protection is a Markov decision problem, solved by policy iteration (Howard, 1960): find each state's mean, take the
  cheaper attempt in each, and repeat until none changes.
- ODDSCOUNT is `from` plus the sum, over the higher levels, of the chance of reaching each within the budget.
- With a long `mercy`, PROB and INV need not count drops. That many drops in a row from a level have a fixed cost and
  chance, so that share of the level's fresh arrivals is moved to a sure attempt that much later.
- SIM plays the upgrade's own rules, so it checks the states too.
    </en>
    <zh>
强化就是一条马尔可夫链，按 CHAIN 的方法求解。一个状态是“等级加连续掉级或保级的次数”，只为实际可能出现的次数建立状态。损毁的装备经过一个额外的状态，其花费为 `replace`。

- 连续保级 k 次后，成功率为 max(s, min(s + k × `step`, `cap`, 1))，其中 s 是 `success`。
- 是否买保护是一个马尔可夫决策问题，用策略迭代求解（Howard，1960）：求出各状态的期望，在每个状态选较便宜的做法，重复到不再变化为止。
- ODDSCOUNT 等于 `from` 加上在预算内到达各个更高等级的概率之和。
- `mercy` 较大时，PROB 和 INV 不必记录掉级次数：从某一级起连续掉级这么多次的花费和概率都是定值，只需把刚到达该级的玩家按这一比例，在相应的花费之后转入必定成功的状态。
- SIM 直接按强化规则模拟，因此也能验算状态是否建对。
    </zh>
  </method>
  <limit functions="UPGRADE UPGRADEMODEL UPGRADEPLAN">
    <en>5,000 levels.</en>
    <zh>最多 5,000 级。</zh>
  </limit>
  <limit functions="UPGRADE UPGRADEMODEL UPGRADEPLAN">
    <en>200,000 states: a level with a count of drops or of stays that can occur there.</en>
    <zh>最多 200,000 个状态，即可能出现的“等级与连续掉级或保级次数”组合。</zh>
  </limit>
  <limit functions="UPGRADESD">
    <en>The states, times the levels that a drop loses, may come to 30 million.</en>
    <zh>状态数乘以每次掉级的级数，最多三千万。</zh>
  </limit>
  <limit functions="UPGRADEPROB UPGRADEINV">
    <en>At 25 levels, a budget of 10 million steps. A step is the costs' common divisor or `unit`, as for [CHAIN](chain.md#limits), and a refusal names a unit that fits.</en>
    <zh>25 级时，以各项花费的公约数或 `unit` 为一步，预算最多一千万步。[CHAIN 的上限](chain.md#上限)同样适用；超出时会给出一个可用的计价单位。</zh>
  </limit>
  <limit functions="UPGRADEPROB UPGRADEINV">
    <en>At 25 levels with any `mercy`, a budget of a million steps.</en>
    <zh>25 级时，不论 `mercy` 多大，预算可达一百万步。</zh>
  </limit>
  <limit functions="UPGRADEPROB UPGRADEINV">
    <en>Where an attempt is free, or `down_to` or `restart` leads upward, a million steps need a `mercy` of 10 or less.</en>
    <zh>如果有免费的强化，或 `down_to`、`restart` 指向更高的等级，则要达到一百万步，`mercy` 不能超过 10。</zh>
  </limit>
  <limit functions="UPGRADEPROB UPGRADEINV">
    <en>A budget of 2^53, where the costs of all the states add up to 650 steps or fewer.</en>
    <zh>各状态的花费合计不超过 650 步时，预算可达 2^53。</zh>
  </limit>
  <limit functions="UPGRADESIM">
    <en>400 million attempts over all its runs. A long run of stays counts as four, and an attempt with `step`, `sure` or `protect` as six.</en>
    <zh>所有轮次合计 4 亿次强化。连续多次保级按四次计，带 `step`、`sure` 或 `protect` 的一次强化按六次计。</zh>
  </limit>

  <argument id="success" shape="steps" type="rate">
    <en>The chance that an attempt succeeds, for each level from 0.</en>
    <zh name="成功率">从 0 级起，每一级强化成功的概率。</zh>
  </argument>
  <argument id="total" type="total" default="1" zero="default">
    <en>What success, down and destroy are out of, such as 100 or 10000. Leave it off for chances.</en>
    <zh name="满值">成功率、掉级率和损毁率的满值，如 100 或 10000。它们本身是概率时省略。</zh>
  </argument>
  <argument id="down" shape="companion" type="rate" default="0">
    <en>The chance that an attempt drops the level: for each level, or one number for all. 0 if left off.</en>
    <zh name="掉级率">每次强化掉级的概率：每级一个，或各级共用一个数。省略时为 0。</zh>
  </argument>
  <argument id="destroy" shape="companion" type="rate" default="0">
    <en>The chance that an attempt destroys the item: for each level, or one number for all. 0 if left off.</en>
    <zh name="损毁率">每次强化损毁装备的概率：每级一个，或各级共用一个数。省略时为 0。</zh>
  </argument>
  <argument id="cost" shape="companion" type="amount" default="1" blank="error">
    <en>What an attempt costs: for each level, or one number for all. 1 if left off, which counts attempts.</en>
    <zh name="花费">每次强化的花费：每级一个，或各级共用一个数。省略时为 1，即计算强化次数。</zh>
  </argument>
  <argument id="from" type="count" default="0">
    <en>The item's present level. 0 if left off.</en>
    <zh name="当前等级">装备现在的等级。省略时为 0。</zh>
  </argument>
  <argument id="to" type="count" default="none" zero="default">
    <en>The level to reach. The top of the list if left off.</en>
    <zh name="目标等级">要强化到的等级。省略时为满级，即列表的长度。</zh>
  </argument>
  <argument id="down_to" shape="companion" type="count" default="none" blank="keep">
    <en>The level that a drop leads to: for each level, or one number for all. One level down if left off or blank.</en>
    <zh name="掉到几级">掉级后的等级：每级一个，或各级共用一个数。省略或留空时掉一级。</zh>
  </argument>
  <argument id="restart" type="count" default="0">
    <en>The level from which the player goes on after the item is destroyed. 0 if left off.</en>
    <zh name="重来等级">装备损毁后从几级重新开始。省略时为 0。</zh>
  </argument>
  <argument id="replace" type="amount" default="0">
    <en>What a destroyed item costs to replace. 0 if left off.</en>
    <zh name="重置花费">装备损毁后补一件的花费。省略时为 0。</zh>
  </argument>
  <argument id="mercy" type="count" default="0" zero="default">
    <en>After this many drops in a row, the next attempt succeeds. No mercy if left off.</en>
    <zh name="保底次数">连续掉级这么多次后，下一次强化必定成功。省略时没有保底。</zh>
  </argument>
  <argument id="fail_down" shape="companion" type="rate" default="0" without="down">
    <en>In place of down: the chance that a failure drops the level, as configs state it.</en>
    <zh name="失败掉级率">代替 down：强化失败时掉级的概率，即配置表中的写法。</zh>
  </argument>
  <argument id="fail_destroy" shape="companion" type="rate" default="0" without="destroy">
    <en>In place of destroy: the chance that a failure destroys the item, as configs state it.</en>
    <zh name="失败损毁率">代替 destroy：强化失败时损毁装备的概率，即配置表中的写法。</zh>
  </argument>
  <argument id="step" shape="companion" type="rate" default="0">
    <en>What each stay in a row adds to the chance of success. 0 if left off.</en>
    <zh name="递增概率">每连续保级一次，成功率增加多少（祝福值）。省略时为 0。</zh>
  </argument>
  <argument id="cap" shape="companion" type="rate" default="inf" blank="inf" zero="default" with="step">
    <en>The chance of success past which step adds no more. None if left off or blank.</en>
    <zh name="概率上限">成功率递增到多少为止。省略或留空时没有上限。</zh>
  </argument>
  <argument id="sure" shape="companion" type="count" default="0" zero="default">
    <en>After this many stays in a row, the next attempt succeeds. None if left off, blank or 0.</en>
    <zh name="必成次数">连续保级这么多次后，下一次强化必定成功。省略、留空或填 0 时没有。</zh>
  </argument>
  <argument id="protect" shape="companion" type="amount" default="none" blank="keep" zero="default">
    <en>The extra price of an attempt whose failure is a stay. The player buys it wherever it lowers the mean. Not sold if left off or blank.</en>
    <zh name="保护花费">让一次强化失败时只保级所需的额外花费。玩家只在它能降低期望时购买。省略或留空表示不出售。</zh>
  </argument>
  <argument id="unit" type="count" default="0" zero="default">
    <en>For percentiles at real prices: each payment is made as one of the two nearest multiples of this, at the chances that keep its mean. No rounding if left off.</en>
    <zh name="计价单位">用于按真实价格求分位数：每笔花费按保持期望不变的概率，取为它最接近的两个整数倍之一。省略时不取整。</zh>
  </argument>

  <family name="UPGRADE" arguments="success total down destroy cost from to down_to restart replace mercy">
    <what><en>total paid to upgrade an item</en><zh>强化到目标等级的总花费</zh></what>
    <example question="EXP" formula="UPGRADEEXP({90,70,50,30},100,{0,10,30,40},{0,0,0,10},{100,200,400,800},,,,,5000)" result="7499.4708994709">
      <en>Four levels, with drops from level 1. The last can destroy the item, which costs 5,000.</en>
      <zh>共四级，1 级起会掉级；最后一级可能损毁，补一件要 5000。</zh>
    </example>
    <example question="SD" formula="UPGRADESD({90,70,50,30},100,{0,10,30,40})" result="9.14034908280341">
      <en>The spread of the number of attempts.</en>
      <zh>强化次数的标准差。</zh>
    </example>
    <example question="PROB" formula="UPGRADEPROB(0,{90,70,50,30},100,{0,10,30,40},{0,0,0,10},0,,,,,1)" result="0.75">
      <en>The chance that the first item survives: attempts are free, and a loss costs 1.</en>
      <zh>第一件装备不损毁就强化到顶的概率：强化免费，损毁一次记 1。</zh>
    </example>
    <example question="INV" formula="UPGRADEINV({0.5,0.9,0.99},{90,70,50,30},100,{0,10,30,40},{0,0,0,10},{100,200,400,800},,,,,5000)" result="{4700,17000,34000}">
      <en>The budget of the median player, the unlucky one in ten, and one in a hundred.</en>
      <zh>覆盖 50%、90%、99% 的玩家各需多少预算。</zh>
    </example>
    <example question="SIM" formula="UPGRADESIM(10000,1,{0.5,0.5},,0.5,,,,,,,,1)" result="{4.4888,0.028364906359642297}">
      <en>A sure success after each drop: 10,000 players, beside the exact mean of 4.5.</en>
      <zh>每次掉级后下一次必成：模拟一万名玩家，可与精确期望 4.5 对照。</zh>
    </example>
    <example question="INFO" formula="UPGRADEINFO({90,70,50,30},100,{0,10,30,40},{0,0,0,10},{100,200,400,800},,,,,5000,2)">
      <en>Shows the levels, the setbacks and the mercy as they were read.</en>
      <zh>查看等级、失败惩罚和保底是怎样被理解的。</zh>
    </example>
  </family>

  <function name="UPGRADEMODEL" returns="model" names="success total down destroy cost from to down_to restart replace mercy fail_down fail_destroy step cap sure protect unit">
    <en>A model of upgrades that may fail, drop or destroy, from names and values. Ask it with ODDSEXP, ODDSINV and the like.</en>
    <zh>把强化规则（失败、掉级、损毁、祝福值、保护）存成模型，再用 ODDSEXP、ODDSINV 等函数算花费。</zh>
    <example formula='ODDSEXP(UPGRADEMODEL("success",{90,60,30},"total",100,"down",{0,40,70}))' result='12.469135802469136'>
      <en>Three levels, where a failure drops one.</en><zh>强化三级，失败掉一级。</zh>
    </example>
  </function>

  <function name="UPGRADEPLAN" arguments="model" returns="table">
    <en>Where protection pays: a column with 1 or 0 for each level of an UPGRADEMODEL below its goal, from level 0.</en>
    <zh>该在哪些等级买保护：从 0 级起，对 UPGRADEMODEL 中低于目标的每一级给出 1 或 0，排成一列。</zh>
    <details>
      <en>Each entry is for arriving at that level with no drops or stays counted. With some counted, the best choice may differ, and the model's answers follow it.</en>
      <zh>每一项针对刚到达该级、尚无连续掉级或保级记录的情形。有记录时最优选择可能不同，模型的各项结果都按最优选择计算。</zh>
    </details>
    <example formula='UPGRADEPLAN(UPGRADEMODEL("success",{0.9,0.6,0.4,0.3},"fail_down",{0,1,1,0.5},"fail_destroy",{0,0,0,0.5},"cost",10,"replace",100,"protect",{"",30,20,50}))' result='{0;0;0;1}'>
      <en>Protection is sold from level 1, and pays only where the item can be lost.</en><zh>1 级起出售保护，但只有可能损毁的那一级值得买。</zh>
    </example>
  </function>

  <message id="climb"><en>From level {0} to level {1}.</en><zh>从 {0} 级强化到 {1} 级。</zh></message>
  <message id="attempt"><en>An attempt from level {0} to {1} costs {3} and succeeds with a chance of {2%}.</en><zh>{0} 级升 {1} 级每次花费 {3}，成功率 {2%}。</zh></message>
  <message id="already_done"><en>The item is at level {0} and the goal is level {1}, so the player is already done.</en><zh>当前 {0} 级，目标 {1} 级，一开始就已达成。</zh></message>
  <message id="drops_one"><en>A drop loses one level.</en><zh>掉级时降一级。</zh></message>
  <message id="drops_to"><en>A drop leads to the level in down_to.</en><zh>掉级时降到 down_to 指定的等级。</zh></message>
  <message id="mercy"><en>After {0} {0|drop|drops} in a row the next attempt succeeds.</en><zh>连续掉级 {0} 次后，下一次必定成功。</zh></message>
  <message id="destroys"><en>A destroyed item costs {0} to replace, and starts again at level {1}.</en><zh>装备损毁后花费 {0} 补一件，从 {1} 级重新开始。</zh></message>
  <message id="no_setbacks"><en>No attempt loses a level or the item.</en><zh>强化不会掉级，也不会损毁。</zh></message>
  <message id="note_idle_mercy"><en>Note: mercy counts drops, and there are none. To count failures that keep the level, give "sure" in UPGRADEMODEL.</en><zh>注意：mercy 只统计掉级，而这里不会掉级。如果要统计不掉级的失败，请在 UPGRADEMODEL 中填 "sure"。</zh></message>
  <message id="note_drops_up"><en>Note: a drop at level {0} leads up, to level {1}. down_to is the level reached, not the levels lost.</en><zh>注意：{0} 级掉级后反而升到了 {1} 级。down_to 是掉级后的等级，不是掉几级。</zh></message>
  <message id="note_restart_done"><en>Note: restart is not below the goal, so losing the item counts as done.</en><zh>注意：restart 不低于目标等级，所以装备损毁也算达成。</zh></message>
  <message id="no_such_level"><en>There is no such level. The list has {0} {0|entry|entries}, so give a level from 0 to {0}.</en><zh>没有这个等级。列表有 {0} 项，请填 0 到 {0} 之间的等级。</zh></message>
  <message id="level_over"><en>From level {0} to {1}, success, down and destroy come to {2}, which is more than the total of {3}. All three are chances per attempt: lower them, or correct total. For chances given a failure, UPGRADEMODEL has fail_down and fail_destroy.</en><zh>{0} 级升 {1} 级的成功率、掉级率、损毁率合计为 {2}，超过了满值 {3}。三者都是就每次强化而言：请调低数值，或修正 total。如果是失败时的概率，请用 UPGRADEMODEL 的 fail_down 和 fail_destroy。</zh></message>
  <message id="too_many_levels"><en>The limit is {0} levels. Use a shorter list, or a lower level as to.</en><zh>上限是 {0} 级。请缩短列表，或调低 to。</zh></message>
  <message id="too_many_drops"><en>Each level needs a state for each count of drops, and the limit is {0} states. Lower mercy, or leave it off.</en><zh>每一级的每种连续掉级次数都要占一个状态，上限是 {0} 个。请调低 mercy，或者省略。</zh></message>
  <message id="never"><en>The attempt from level {0} to {1} never succeeds, so the player may never be done and there is no mean. Give it a chance above 0, or stop below it by giving {0} as to.</en><zh>{0} 级升 {1} 级永远不会成功，玩家有可能永远无法达成，所以没有期望值。请填大于 0 的成功率，或把 to 设为 {0}。</zh></message>
  <message id="fractional"><en>PROB and INV need whole costs, and the attempt from level {0} to {1} costs {2}. Write the costs in their cells in a smaller currency, or give "unit", 1 in UPGRADEMODEL.</en><zh>PROB 和 INV 要求花费是整数，而 {0} 级升 {1} 级的花费是 {2}。请在单元格里把花费改写成更小的货币单位，或在 UPGRADEMODEL 中填 "unit", 1。</zh></message>
  <message id="fractional_replace"><en>PROB and INV need whole costs, and replace is {0}. Write the costs in their cells in a smaller currency, or give "unit", 1 in UPGRADEMODEL.</en><zh>PROB 和 INV 要求花费是整数，而 replace 是 {0}。请在单元格里把花费改写成更小的货币单位，或在 UPGRADEMODEL 中填 "unit", 1。</zh></message>
  <message id="too_many_stays"><en>Each level needs a state for each count of stays, and the limit is {0} states. Lower sure or cap, or raise step.</en><zh>每一级的每种连续保级次数都要占一个状态，上限是 {0} 个。请调低 sure 或 cap，或调高 step。</zh></message>
  <message id="failures_over"><en>From level {0} to {1}, fail_down and fail_destroy come to {2}, which is more than the total of {3}. Both are shares of the failures: lower them, or correct total.</en><zh>{0} 级升 {1} 级的失败掉级率和失败损毁率合计为 {2}，超过了满值 {3}。两者都是在失败中所占的比例：请调低数值，或修正 total。</zh></message>
  <message id="rises"><en>From level {0} to {1}, each stay in a row adds {2%} to the chance of success, up to {3%}.</en><zh>{0} 级升 {1} 级每连续保级一次，成功率增加 {2%}，最高 {3%}。</zh></message>
  <message id="sure"><en>From level {0} to {1}, the attempt after {2} {2|stay|stays} in a row succeeds.</en><zh>{0} 级升 {1} 级连续保级 {2} 次后，下一次必定成功。</zh></message>
  <message id="protects"><en>The player buys protection at {0} {0|level|levels}, the lowest being from level {1} to {2}: see UPGRADEPLAN.</en><zh>玩家在 {0} 个等级购买保护，最低的是 {1} 级升 {2} 级：详见 UPGRADEPLAN。</zh></message>
  <message id="protects_later"><en>The player buys protection only after some drops or stays in a row.</en><zh>玩家只在连续掉级或保级若干次之后才购买保护。</zh></message>
  <message id="never_protects"><en>Protection does not lower the mean on this climb, so the player buys none.</en><zh>在这段强化中，保护不能降低期望，所以玩家不会购买。</zh></message>
  <message id="note_long_mercy"><en>Note: mercy is too large to matter: fewer than one player in a million meets {0} drops in a row.</en><zh>注意：mercy 太大，几乎不起作用：连续掉级 {0} 次的玩家不到百万分之一。</zh></message>
  <message id="note_idle_rise"><en>Note: step and sure count failures that keep the level, and they change no attempt here. To count drops, give mercy.</en><zh>注意：step 和 sure 统计的是保级的失败，而这里没有哪次强化受它们影响。要统计掉级，请填 mercy。</zh></message>
</catalogue>
