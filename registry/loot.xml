<?xml version="1.0" encoding="UTF-8"?>
<catalogue id="loot">
  <title><en>Sets, rows rolled independently</en><zh>集齐一套：各行独立判定</zh></title>
  <about>
    <en>
Every row of the table is rolled by itself, with chance `rates`/`total`. So one roll can give several
rows, and the rates may sum past the total. A row is finished when `have` plus its drops reach `need`, and
the player is done when `any` of the wanted rows are finished. A try is `rolls` rolls of the whole table. T
is the number of tries.

- The model changes the answer. Rates of 20%, 30% and 50% take 6.24 kills when each is rolled by itself,
  and 6.65 when one roll picks among them, which is COUPON.
- Rows with the same label in `groups` share one roll, and give at most one between them: a weapon slot
  and an armour slot, say. A blank or 0 is no group. Labels are numbers or text, and case does not matter.
  The rates within a group may not sum past the total.
- With `"sum"` as `total`, each group's rates are its weights, so it always gives one of its rows. Add a
  row with a `need` of 0 for its "nothing". A row in no group is then `#VALUE!`.
- A row with a `need` of 0 is unwanted. It never counts toward `any`, but still takes its share of its group.
- A wanted row at rate 0 never finishes. Unless `any` can do without it, EXP is `#NUM!` and PROB is 0.
- LOOTINV(100%) has an answer only where the rules promise one: sure rows, or the first row to finish in a
  group that never misses.
    </en>
    <zh>
掉落表的每一行都以 `rates`/`total` 的概率独立判定，所以一次判定可能同时掉落多件，掉率之和也可以超过满值。某一行的 `have` 加上掉落数达到 `need` 即凑够；需要的行中凑够了 `any` 行即达成。每打一次，整张表判定 `rolls` 回。T 是所需的次数。

- 模型不同，结果就不同。掉率 20%、30%、50% 的三件，各自独立判定时平均 6.24 次集齐；一次判定只掉其中一件时（即 COUPON）要 6.65 次。
- `groups` 中标签相同的行属于同一掉落组，共用一次判定，至多掉其中一件，如武器组、防具组。空白或 0 表示不分组。标签可以是数字或文本，不区分大小写。同组的掉率之和不能超过满值。
- `total` 填 `"sum"` 时，掉率是各组内的权重，每组必掉一件。“不掉落”的权重请单列一行，`need` 填 0。此时不属于任何组的行会导致 `#VALUE!`。
- `need` 为 0 的行是不需要的行：不计入 `any`，但仍占所在组的份额。
- 需要的行掉率为 0 时永远凑不够。除非 `any` 允许缺这一行，否则 EXP 为 `#NUM!`，PROB 为 0。
- 只有规则本身有保证时，LOOTINV(100%) 才有结果：必掉的行，或必掉一件的组里最先凑够的那一行。
    </zh>
  </about>
  <method>
    <en>
After m rolls, the groups and the rows in no group are independent. So the number of rows unfinished is a sum of
independent counts: 0 or 1 for a lone row, by a binomial tail, and for a group the count that COUPON's Cauchy
integral gives. Their convolution has only positive terms, so both tails keep their relative accuracy, and one
convolution serves every `any`. A table that is one group goes to COUPON whole.

The mean is Σ P(T > n), and the second moment Σ (2n+1) P(T > n), both taken outward from the median. A long
stretch is summed through a polynomial fitted at up to 32 Leja points (Reichel, 1990), and halved where none
fits, so a few hundred tails serve any mix of sure and rare rows.
    </en>
    <zh>
判定 m 回之后，各掉落组和未分组的各行相互独立，所以未凑够的行数是若干独立计数之和：未分组的行按二项分布的尾概率取 0 或 1，每个组的计数由 COUPON 的柯西积分给出。卷积的各项均为正，因此两侧尾概率都保持相对精度，而且一次卷积可供所有 `any` 共用。整张表只有一个组时，直接交给 COUPON。

期望是 Σ P(T > n)，二阶矩是 Σ (2n+1) P(T > n)，都从中位数向两侧累加。较长的区间用至多 32 个 Leja 点上的拟合多项式求和（Reichel，1990），拟合不上就对半分，所以无论必掉与稀有的行怎样混合，都只需几百个尾概率。
    </zh>
  </method>
  <limit functions="LOOT LOOTMODEL">
    <en>2,000 rows in no group, with any number of copies.</en>
    <zh>未分组时 2000 行，所需个数不限。</zh>
  </limit>
  <limit functions="LOOT LOOTMODEL">
    <en>100 rows in groups, with up to 1,000 copies each.</en>
    <zh>分组时 100 行，每行至多 1000 个。</zh>
  </limit>
  <limit functions="LOOTPROB">
    <en>A column of 1,000 results with `any`: 100 rows in groups of up to ten, with up to 100 copies each.</en>
    <zh>使用 `any` 的一列 1000 个结果：100 行，每组至多十行，每行至多 100 个。</zh>
  </limit>
  <limit functions="LOOTSIM">
    <en>60 million rows or copies over all its runs.</en>
    <zh>所有轮次合计 6000 万行（或个）。</zh>
  </limit>

  <argument id="rates" shape="rows" type="rate">
    <en>The drop rate of each row, as a row or a column. Each is rolled by itself, so they may sum past the total.</en>
    <zh name="掉率">每一行的掉率，选一行或一列。各行独立判定，总和可以超过满值。</zh>
  </argument>
  <argument id="total" type="total" default="1" zero="default" sum="yes">
    <en>What the rates are out of, such as 100 or 10000, or "sum" for weights within each group. Leave it off for chances.</en>
    <zh name="满值">掉率的满值，如 100（百分比）或 10000（万分比）；按组内权重计算时填 "sum"。掉率本身是概率时省略。</zh>
  </argument>
  <argument id="need" shape="companion" type="count" default="1" wants="yes">
    <en>The copies needed of each row, or one number for all. 0 marks an unwanted row. 1 if left off.</en>
    <zh name="所需个数">每一行需要几个，也可以只填一个数用于所有行。0 表示不需要。省略时为 1。</zh>
  </argument>
  <argument id="have" shape="companion" type="count" default="0">
    <en>The copies already owned of each row, or one number for all. 0 if left off.</en>
    <zh name="已有个数">每一行已有几个，也可以只填一个数用于所有行。省略时为 0。</zh>
  </argument>
  <argument id="any" type="count" default="none" zero="default">
    <en>How many of the wanted rows must be finished, counting those that already are. All if left off.</en>
    <zh name="任意几种" also="任意几件">需要的行中凑够几种即达成，已凑够的也算在内。省略时为全部。</zh>
  </argument>
  <argument id="rolls" type="count" default="1" zero="default">
    <en>How many times one try rolls the whole table. 1 if left off.</en>
    <zh name="判定次数">每打一次，整张表判定几回。省略时为 1。</zh>
  </argument>
  <argument id="groups" shape="companion" type="label" default="0">
    <en>A label for each row. Rows with the same label give at most one between them. A blank or 0 is no group.</en>
    <zh name="掉落组">每一行所在掉落组的标签。标签相同的行每回至多掉其中一件。空白或 0 表示不分组。</zh>
  </argument>

  <family name="LOOT" arguments="rates total need have any rolls groups">
    <what><en>number of tries to collect a set of independent drops</en><zh>集齐一套独立掉落的物品所需的次数</zh></what>
    <example question="EXP" formula="LOOTEXP({0.2,0.3,0.5})" result="6.2443667443667445">
      <en>Kills for three pieces, each rolled by itself.</en>
      <zh>三件各自独立判定，集齐所需的击杀次数。</zh>
    </example>
    <example question="EXP" formula="LOOTEXP({1,3,1,1},&quot;sum&quot;,,,3,,{&quot;weapon&quot;,&quot;weapon&quot;,&quot;ring&quot;,&quot;ring&quot;})" result="2.4857142857142858">
      <en>Each kill gives one weapon and one ring, by weights. Any three of the four will do.</en>
      <zh>每次按权重必掉一件武器和一枚戒指，四件中任意三件即可。</zh>
    </example>
    <example question="SD" formula="LOOTSD({0.9,0.8,1,0.05},,{2,1,3,1})" result="19.352231801612316">
      <en>The one rare row makes nearly all of the spread.</en>
      <zh>波动几乎全部来自那一件稀有掉落。</zh>
    </example>
    <example question="PROB" formula="LOOTPROB(20,{1000,800,600,500,300,200},10000,,,4,2)" result="0.9579805745938197">
      <en>A four-piece bonus from a set of six within 20 runs, with two chests a run.</en>
      <zh>每局开两个宝箱，20 局内凑出六件中任意四件的概率。</zh>
    </example>
    <example question="INV" formula="LOOTINV({0.5,0.9,0.99},{0.2,0.3,0.5})" result="{5,12,21}">
      <en>The three pieces for the median player, the unlucky one in ten, and one in a hundred.</en>
      <zh>集齐这三件，覆盖 50%、90%、99% 的玩家各需多少次。</zh>
    </example>
    <example question="SIM" formula="LOOTSIM(10000,1,{0.2,0.3,0.5})" result="{6.2331,0.04201300927444771}">
      <en>10,000 players, beside the exact mean of 6.244.</en>
      <zh>模拟一万名玩家，可与精确期望 6.244 对照。</zh>
    </example>
    <example question="INFO" formula="LOOTINFO({20,30,40,50,10},100,,,,,{1,1,2,2,0})">
      <en>Shows how the rates and the groups were read.</en>
      <zh>查看掉率和分组是怎样被理解的。</zh>
    </example>
  </family>

  <function name="LOOTMODEL" returns="model" names="rates total need have any rolls groups">
    <en>A model of a set whose rows are rolled independently, from names and values. Ask it with ODDSEXP, ODDSINV and the like.</en>
    <zh>把各行独立判定的套装存成模型，再用 ODDSEXP、ODDSINV 等函数算集齐的次数。</zh>
    <example formula='ODDSEXP(LOOTMODEL("rates",{50,50},"total",100))' result='2.666666666666667'>
      <en>Two pieces at 50% each.</en><zh>两件物品各 50%。</zh>
    </example>
  </function>

  <message id="no_groups"><en>The table has {0} {0|row, rolled|rows, each rolled} by itself.</en><zh>掉落表共 {0} 行，各行独立判定。</zh></message>
  <message id="in_groups"><en>The table has {0} {0|row|rows} in {1} {1|group|groups}, and a group gives at most one row a roll.</en><zh>掉落表有 {0} 行分在 {1} 个组里，每组每回至多掉一件。</zh></message>
  <message id="also_alone"><en>It has {0} more {0|row, rolled|rows, each rolled} by itself.</en><zh>另有 {0} 行不分组，各自独立判定。</zh></message>
  <message id="yield"><en>A roll of the table gives {0} {0|item|items} on average.</en><zh>整张表每判定一回，平均掉落 {0} 件。</zh></message>
  <message id="many_rolls"><en>Each try makes {0} rolls.</en><zh>每打一次判定 {0} 回。</zh></message>
  <message id="note_group_of_one"><en>Note: entry {0} is alone in its group. If it belongs with others, check its label.</en><zh>注意：第 {0} 项所在的组只有它一行。如果它应与其他行同组，请检查标签。</zh></message>
  <message id="note_like_coupon"><en>Note: the rates add up to the total exactly. If one roll picks a single row, use COUPON.</en><zh>注意：掉率之和恰好等于满值。如果一次判定只掉其中一件，请改用 COUPON。</zh></message>
  <message id="sum_needs_group"><en>With "sum" the rates are weights within a group, and this row is in none. Give it a label in groups, or give total as a number such as 100 or 10000. For one table of weights use COUPON.</en><zh>填 "sum" 时掉率是组内的权重，而这一行不属于任何组。请在 groups 中给它一个标签，或把 total 设为 100、10000 这样的数字。整张表是一组权重时，请用 COUPON。</zh></message>
  <message id="group_over_total"><en>The rates in this row's group come to {0}, which is more than the total of {1}, and a group gives one row at most. Correct the rates, the labels or total, which is "sum" for weights.</en><zh>这一行所在组的掉率合计为 {0}，超过了满值 {1}，而每组至多掉一件。请修正掉率、分组标签或 total；填的是权重时，total 应为 "sum"。</zh></message>
  <message id="row_over_total"><en>It is more than the total of {0}. Lower it or correct total; for weights, give "sum" and groups.</en><zh>它超过了满值 {0}。请调低它或修正 total；填的是权重时，请把 total 设为 "sum" 并给出 groups。</zh></message>
</catalogue>
