<?xml version="1.0" encoding="UTF-8"?>
<catalogue id="table">
  <title><en>Drop tables as servers keep them</en><zh>掉落表：嵌套、数量区间与一物多处</zh></title>
  <about>
    <en>
These functions read a long-form sheet as it is: a row for each entry, in any order, where an entry is an item or another table.

| | A | B | C | D | E |
|---|---|---|---|---|---|
| 1 | table | entry | rates | min | max |
| 2 | boss | gem | 1 | 2 | 5 |
| 3 | | chest | 3 | | |
| 4 | chest | gem | 1 | 2 | 5 |
| 5 | | gold | 2 | 10 | 20 |

| Question | Formula | Answer |
|---|---|---|
| the chance that a kill gives at least one gem | `=TABLERATE("gem","boss",A1:E5,"total","sum")` | 50% |
| the mean quantity | `=TABLEYIELD("gem","boss",A1:E5,"total","sum")` | 1.75 |
| item, rate and yield for all that the boss can drop: the list to disclose | `=TABLEITEMS("boss",A1:E5,"total","sum")` | `{"gem",0.5,1.75;"gold",0.5,7.5}` |
| kills for 10 gems and 50 gold, for 90% of players | `=ODDSINV(90%,TABLEMODEL(A1:E5,"total","sum","root","boss","want",{"gem","gold"},"need",{10,50}))` | 13 |

Where the headings are your own, name each column: `"table",A:A,"entry",B:B,"rates",C:C`. A TABLEMODEL may also stand in place of
the lists. `item` and `root` take ranges, so one formula fills a boss × item table.

**Rolls.** One try rolls `root` once. Without `groups`, a table is one roll that gives at most one of its rows, and what the rates leave of
`total` is "nothing". With `groups`, rows of one table that share a label are one roll, and a row with a blank or 0 is rolled by itself.
A row that comes up gives from `min` to `max` of its item, or that many rolls of its table, each count equally likely.

| To say | Write |
|---|---|
| every row is rolled by itself | `"groups",0` |
| a pack with five slots | a group for each slot, or one sure row that rolls the slot's table with a `min` of 5 |
| a rare pack | a root with a row for the usual pack and a row for the rare one |
| 1 to 3 rolls of a pool | a sure row for the pool, with `min` 1 and `max` 3 |
| a weight for "no drop" | a row with a blank `entry` |
| a weight left blank means 1 | `"blank",1` |
| rows at 0 share what is left | `"zero","share"` |
| item 1001 and table 1001 both exist | a `nested` column, TRUE for tables |

**Reading.**
- Header rows are found in `rates`, and skipped. So is a row with neither entry nor rate. A blank `table` is the one above, as in merged cells.
- Ids match as trimmed text, case aside. The number 1001 matches the text `1001`, but `1.1` is not `1.10`, and 0 is an id. An id comes back as
  its first cell holds it, and text stays text.
- `total` is one value or a column, of numbers or `"sum"`. A blank takes the total of its roll, or one that is typed in its table's first row
  alone; in a table with no total it is 1. Any other blank is `#VALUE!`. A column with only its first cell filled serves all rows.
- In a block by columns, a blank stays a blank, and a column with nothing under its heading is left off. In a block by rows, a lone value beside
  its name serves all rows, in `entry`, `nested` and `min` too.
- Only the rows that `root` reaches are checked. A cycle, a missing table, or a roll that passes its total is `#NUM!`. Give the same arguments to
  TABLEMODEL, and its cell names the cause and the row.
- An item that `root` cannot give has a rate of 0. One that is in no row at all is `#VALUE!`.
- Without `nested`, a mistyped table id is an item. TABLEITEMS shows it.

**TABLEMODEL.** T is the number of tries until the player holds `need` of each item in `want`, or of `any` of them. `want` defaults to every item
that `root` reaches, in the order of TABLEITEMS. `need` and `have` lie beside `want`, not beside the rows, and a blank in them is 0.
The model's text keeps only the rows that `root` reaches. Near the limits below, PROB may refuse
a very small chance that takes hundreds of tries, and EXP and SD may refuse `any` among very rare items in packs of many cards. SIM makes every roll, so very rare items allow few runs.
    </en>
    <zh>
这组函数直接读取“一行一个掉落项”的长表：行的顺序不限，掉落项可以是物品，也可以是另一张掉落表。

| | A | B | C | D | E |
|---|---|---|---|---|---|
| 1 | 掉落表 | 掉落项 | 掉率 | 最少数量 | 最多数量 |
| 2 | 首领 | 宝石 | 1 | 2 | 5 |
| 3 | | 宝箱 | 3 | | |
| 4 | 宝箱 | 宝石 | 1 | 2 | 5 |
| 5 | | 金币 | 2 | 10 | 20 |

| 问题 | 公式 | 结果 |
|---|---|---|
| 打一次至少掉一个宝石的概率 | `=TABLERATE("宝石","首领",A1:E5,"满值","sum")` | 50% |
| 平均掉落个数 | `=TABLEYIELD("宝石","首领",A1:E5,"满值","sum")` | 1.75 |
| 概率公示表：首领能掉的每种物品及其概率、平均个数 | `=TABLEITEMS("首领",A1:E5,"满值","sum")` | `{"宝石",0.5,1.75;"金币",0.5,7.5}` |
| 要 10 个宝石和 50 个金币，九成玩家要打多少次 | `=ODDSINV(90%,TABLEMODEL(A1:E5,"满值","sum","起始表","首领","目标物品",{"宝石","金币"},"所需个数",{10,50}))` | 13 |

表头是自定义的名称时，请逐列指明：`"掉落表",A:A,"掉落项",B:B,"掉率",C:C`。也可以用一个 TABLEMODEL 代替这些列。`item` 和 `root` 可以传入区域，一个公式就能填满“首领 × 物品”的整张表。

**判定方式。** 每打一次，对 `root` 判定一回。不给 `groups` 时，一张表就是一次判定，至多掉其中一行，掉率之和不足 `total` 的部分为不掉落。给了 `groups` 时，同一张表里标签相同的行共用一次判定，空白或 0 的行各自独立判定。判中的行给出 `min` 到 `max` 个物品，或把子表判定这么多回；区间内每个整数等可能。

| 规则 | 写法 |
|---|---|
| 每一行独立判定 | `"groups",0` |
| 一包五个卡位 | 每个卡位一个掉落组；或用一个必中的行指向卡位的表，`min` 填 5 |
| 稀有卡包 | 起始表里普通包、稀有包各占一行 |
| 随机抽 1 到 3 次奖池 | 用一个必中的行指向奖池，`min` 填 1，`max` 填 3 |
| “不掉落”的权重 | 单列一行，`entry` 留空 |
| 权重留空表示 1 | `"blank",1` |
| 掉率为 0 的行均分剩余概率 | `"zero","share"` |
| 物品 1001 和掉落表 1001 重号 | 加一列 `nested`，是表的填 TRUE |

**读取规则。**
- 表头按 `rates` 列识别并跳过；既无掉落项也无掉率的行同样跳过。`table` 留空表示同上，所以可以合并单元格。
- ID 按去掉首尾空格的文本比较，不区分大小写。数值 1001 等于文本 `1001`，但 `1.1` 不等于 `1.10`；0 也是一个 ID。返回的 ID 与它第一次出现的单元格一致，文本仍是文本。
- `total` 可以是一个值或一列，内容为数字或 `"sum"`。留空时取同一次判定的满值，或只填在该表第一行的满值；整张表都没填时为 1；其他情况下留空返回 `#VALUE!`。整列只填了第一格时，它用于所有行。
- 按列读取的区域里，空白就是空白，标题下没有任何内容的列视为省略。按行读取的区域里，名称旁只有一个值时，它用于所有行，`entry`、`nested`、`min` 也是如此。
- 只检查 `root` 能到达的行。循环引用、找不到的表、掉率之和超过满值都返回 `#NUM!`；把同样的参数交给 TABLEMODEL，它的单元格会写明原因和所在的行。
- `root` 掉不出的物品，概率为 0；任何一行里都没有的物品返回 `#VALUE!`。
- 不给 `nested` 时，写错的表 ID 会被当成物品，可以在 TABLEITEMS 的结果里看出来。

**TABLEMODEL。** T 是 `want` 中每种物品（或其中任意 `any` 种）都凑够 `need` 个所需的次数。省略 `want` 表示 `root` 能到达的全部物品，顺序同 TABLEITEMS。`need` 和 `have` 与 `want` 逐项对应，而不是与掉落表的各行对应，其中的空白为 0。模型的文字只保留 `root` 能到达的行。目标接近下列上限时，如果次数已有数百而达成的概率仍然极小，PROB 可能拒绝计算；物品极稀有、一包张数又多时，带 `any` 的 EXP 和 SD 也可能拒绝计算。SIM 要逐次判定，所以物品极稀有时只能模拟很少的轮数。
    </zh>
  </about>
  <method>
    <en>
Each table is worked out once, after those that it calls. If one roll of an entry gives the item with chance h, a row gives it with its own chance
times the mean of 1 − (1 − h)^k over its counts k. A roll adds its rows, and a table unites its rolls by a + b(1 − a). The mean over k is found by
doubling. Nothing cancels, so tiny rates keep their relative accuracy. TABLEITEMS first joins the tables that only pick one row, from the top down, and
works out once the items that have one chance in one table. Its time is then in proportion to the rows, but for thousands of unlike items under
thousands of tables that each make several rolls: 100,000 such rows take a few seconds.

TABLEMODEL finds the distribution of what one try gives, with counts cut off at the need: a mixture for each roll, and a convolution for each table.
Items are alike where each lacks one copy and they have the same rates in the same rolls. Only how many of them are owned matters (lumping; Kemeny
and Snell, 1960), and the new ones in a try are hypergeometric. The counts owned are then the states of a [chain](chain.md). One item is the first
passage of a sum, as for [DROP's stacks](drop.md); with wide stacks, INV searches by Fourier inversion (Abate and Whitt, 1992) and checks a near tie
exactly. Tables that amount to a [LOOT](loot.md) set are answered as one. SIM rolls the tables themselves.

A large set of single copies is answered by inclusion-exclusion: P(T > n) is a signed sum of q(S)^n, where q(S) is the chance that a try gives none of the
set S (Flajolet, Gardy and Thimonier, 1992). It is summed in double-double beside a bound on its error, and what the bound does not vouch for is found by moving the players on, one roll at a time.
    </en>
    <zh>
每张表只计算一次，排在它调用的表之后。设某个掉落项判定一回给出该物品的概率为 h，则这一行给出它的概率，等于本行的概率乘以 1 − (1 − h)^k 在各个次数 k 上的平均值。一次判定把各行相加，一张表按 a + b(1 − a) 合并各次判定；对 k 的平均用倍增法求得。全程没有相消，极小的概率也保持相对精度。TABLEITEMS 先自上而下合并只选一行的表，同一张表里概率相同的物品只算一次，因此耗时与行数成正比；例外是数千种概率各异的物品同时被数千张多次判定的表调用，这样的 100,000 行需要几秒。

TABLEMODEL 先求出打一次所得的分布（个数在所需个数处截断）：每次判定是混合，每张表是卷积。都只缺一个、且在相同判定中掉率相同的物品视为同类，只需记录已有几种（状态合并；Kemeny 与 Snell，1960），一次所得中新物品的种数服从超几何分布。各类的已有数量就是[马尔可夫链](chain.md)的状态。只要一种物品时，按累加和的首达时间计算，与 [DROP 的数量区间](drop.md)相同，数量区间很宽时，INV 用傅里叶反演搜索（Abate 与 Whitt，1992），接近临界值时再精确核对；等价于 [LOOT](loot.md) 的表直接交给 LOOT。SIM 则逐张表实际判定。

每种只要一个、而种数较多时用容斥原理：P(T > n) 是各个 q(S)^n 的带符号之和，q(S) 是打一次掉不出集合 S 中任何一种的概率（Flajolet、Gardy 与 Thimonier，1992）。求和使用双倍双精度并同时估计误差上界；上界不能保证精度时，改为逐次判定地递推。
    </zh>
  </method>
  <limit functions="TABLERATE TABLEYIELD TABLEITEMS">
    <en>100,000 rows.</en>
    <zh>100,000 行。</zh>
  </limit>
  <limit functions="TABLERATE TABLEYIELD TABLEITEMS">
    <en>Tables 50 deep.</en>
    <zh>嵌套 50 层。</zh>
  </limit>
  <limit functions="TABLEMODEL">
    <en>100,000 units of one item.</en>
    <zh>一种物品 100,000 个。</zh>
  </limit>
  <limit functions="TABLEMODEL">
    <en>14 unlike items of one copy each.</en>
    <zh>14 种互不相同的物品，每种一个。</zh>
  </limit>
  <limit functions="TABLEMODEL">
    <en>More items where they are alike, up to 100,000 combinations of counts owned.</en>
    <zh>同类物品可以更多：各类已有种数的组合不超过 100,000。</zh>
  </limit>

  <argument id="item" type="id" changes="question">
    <en>The item's id. A range gives an answer for each.</en>
    <zh name="物品">物品的 ID。传入区域可一次算出多种物品。</zh>
  </argument>
  <argument id="root" type="id" default="none" changes="question">
    <en>The table that one try rolls. Leave it off where there is only one table.</en>
    <zh name="起始表">每打一次所判定的那张表。只有一张表时省略。</zh>
  </argument>
  <argument id="table" shape="raw" type="id" default="none">
    <en>The table that each row belongs to. A blank is the one above. If left off, there is one table.</en>
    <zh name="掉落表">每一行属于哪张表，留空表示同上。省略时只有一张表。</zh>
  </argument>
  <argument id="entry" shape="raw" type="id">
    <en>What each row gives: an item, or another table's id. A blank is nothing.</en>
    <zh name="掉落项">每一行掉什么：物品，或另一张表的 ID。留空表示不掉落。</zh>
  </argument>
  <argument id="nested" shape="raw" type="label" default="none">
    <en>TRUE where the entry is a table. If left off, any entry that is a table's id is that table.</en>
    <zh name="是否子表">掉落项是表时填 TRUE。省略时，与某张表同 ID 的掉落项就是那张表。</zh>
  </argument>
  <argument id="rates" shape="raw" type="rate">
    <en>The rate of each row.</en>
    <zh name="掉率">每一行的掉率。</zh>
  </argument>
  <argument id="total" shape="raw" type="total" default="1" sum="yes">
    <en>What the rates are out of, such as 100 or 10000, or "sum" for weights. One value or a column.</en>
    <zh name="满值">掉率的满值，如 100 或 10000；按权重计算时填 "sum"。可以是一个值或一列。</zh>
  </argument>
  <argument id="groups" shape="raw" type="label" default="none">
    <en>Rows of a table with the same label share one roll, and a blank or 0 is rolled by itself. If left off, each table is one roll.</en>
    <zh name="掉落组">同一张表里标签相同的行共用一次判定，空白或 0 表示独立判定。省略时，每张表是一次判定。</zh>
  </argument>
  <argument id="min" shape="raw" type="count" default="none">
    <en>The smallest stack or, for a table, the fewest rolls of it. A blank is the same as max, or 1.</en>
    <zh name="最少数量">最少掉几个；掉落项是表时，最少判定几回。留空时与 max 相同，都留空时为 1。</zh>
  </argument>
  <argument id="max" shape="raw" type="count" default="none">
    <en>The largest stack, or the most rolls. Every count from min to max is equally likely. A blank is the same as min.</en>
    <zh name="最多数量">最多掉几个或判定几回，min 到 max 之间的每个整数等可能。留空时与 min 相同。</zh>
  </argument>
  <argument id="blank" type="rate" default="none">
    <en>The rate that a blank stands for. If left off, a blank beside an entry is an error.</en>
    <zh name="空白掉率">掉率留空时按多少计算。省略时，有掉落项而没有掉率是错误。</zh>
  </argument>
  <argument id="zero" type="text" default="none" zero="default">
    <en>"share" if the rows at rate 0 share equally what their roll has left.</en>
    <zh name="零掉率">掉率为 0 的行均分本次判定的剩余概率时，填 "share"。</zh>
  </argument>
  <argument id="want" shape="raw" type="id" default="none">
    <en>The items to collect. If left off, every item that root reaches.</en>
    <zh name="目标物品">要收集的物品。省略时为 root 能到达的全部物品。</zh>
  </argument>
  <argument id="need" shape="raw" type="count" default="1">
    <en>The units needed of each item in want, or one number for all. 0 or a blank marks an unwanted item.</en>
    <zh name="所需个数">want 中每种物品需要几个，也可以只填一个数用于全部。0 或留空表示不需要。</zh>
  </argument>
  <argument id="have" shape="raw" type="count" default="0">
    <en>The units already owned of each item in want, or one number for all.</en>
    <zh name="已有个数">want 中每种物品已有几个，也可以只填一个数用于全部。</zh>
  </argument>
  <argument id="any" type="count" default="none" zero="default">
    <en>How many of the wanted items must be finished, counting those that already are. All if left off.</en>
    <zh name="任意几种">需要的物品中凑够几种即达成，已凑够的也算在内。省略时为全部。</zh>
  </argument>

  <function name="TABLERATE" arguments="item root" names="table entry nested rates total groups min max blank zero">
    <en>The chance that one try gives at least one of an item, from drop tables that may call one another.</en>
    <zh>从可以互相嵌套的掉落表，算出打一次至少掉一个某物品的概率。</zh>
    <example formula='TABLERATE("gem","boss","table",{"boss";"";"chest";""},"entry",{"gem";"chest";"gem";"gold"},"rates",{1;3;1;2},"total","sum")' result="0.5">
      <en>A gem from the boss itself, or from its chest.</en><zh>宝石既可能由首领直接掉落，也可能出自宝箱。</zh>
    </example>
    <example formula='TABLERATE("helm",,"entry",{"boots","helm"},"rates",{68,0},"total",100,"zero","share")' result="0.32">
      <en>A row at 0 that takes what is left.</en><zh>掉率为 0 的行分得剩余的概率。</zh>
    </example>
  </function>

  <function name="TABLEYIELD" arguments="item root" names="table entry nested rates total groups min max blank zero">
    <en>The mean quantity of an item in one try, from drop tables that may call one another.</en>
    <zh>从可以互相嵌套的掉落表，算出打一次平均掉几个某物品。</zh>
    <example formula='TABLEYIELD("gold","boss","table",{"boss";"chest"},"entry",{"chest";"gold"},"rates",{100;50},"total",100,"min",{1;10},"max",{3;20})' result="15">
      <en>One to three chests, half of which hold 10 to 20 gold.</en><zh>掉 1 到 3 个宝箱，每个有一半的概率开出 10 到 20 金币。</zh>
    </example>
  </function>

  <function name="TABLEITEMS" arguments="root" names="table entry nested rates total groups min max blank zero" returns="table">
    <en>Lists every item that a drop table reaches, with its chance in one try and its mean quantity.</en>
    <zh>列出一张掉落表能掉的全部物品，以及各自打一次的掉落概率和平均个数，可用于概率公示。</zh>
    <example formula='TABLEITEMS("boss","table",{"boss";"";"chest";""},"entry",{"gem";"chest";"gem";"gold"},"rates",{1;3;1;2},"total","sum","min",{2;"";2;10},"max",{5;"";5;20})' result='{"gem",0.5,1.75;"gold",0.5,7.5}'>
      <en>The list to disclose: item, rate and yield.</en><zh>公示表：物品、概率、平均个数。</zh>
    </example>
  </function>

  <function name="TABLEMODEL" returns="model" names="table entry nested rates total groups min max blank zero root want need have any">
    <en>A model of the tries until drop tables have given the items wanted. Ask it with ODDSEXP, ODDSINV and the like.</en>
    <zh>把掉落表和目标物品存成模型，再用 ODDSEXP、ODDSINV 等函数算凑齐的次数。</zh>
    <example formula='ODDSEXP(TABLEMODEL("entry",{"a","b","b","c"},"rates",{0.5,0.5,0.75,0.25},"groups",{1,1,2,2}))' result="4.542857142857143">
      <en>Packs of two slots, either of which may hold card b.</en><zh>一包两个卡位，卡 b 在两个卡位都可能出现。</zh>
    </example>
    <example formula='ODDSEXP(TABLEMODEL("entry",{"pearl","other"},"rates",{20,397},"total","sum","min",{4,1},"max",{8,1},"want","pearl","need",12))' result="50.04">
      <en>Barters for twelve pearls that come in stacks of 4 to 8.</en><zh>每次掉 4 到 8 颗珍珠，凑够 12 颗所需的次数。</zh>
    </example>
  </function>

  <message id="unequal_length"><en>It has {2} {2|entry|entries}, but {0} has {3}. Select ranges of the same length, headers included. If you start from a model, it keeps only the rows that its root reaches.</en><zh>它有 {2} 项，而参数 {0}有 {3} 项。请选取等长的区域（表头也算在内）。如果以模型为起点，它只保留起始表能到达的行。</zh></message>
  <message id="bare_list"><en>It must be a range or an array, with a cell for each row. Arithmetic on a range, such as C2:C9/100, arrives as one number: give the range itself and use total.</en><zh>应为区域或数组，每一行一格。对区域做运算（如 C2:C9/100）只会传入一个数：请直接传入区域，并用 total 指定满值。</zh></message>
  <message id="no_table_above"><en>This row names no table, and neither does any above it. Fill it in, or start the range at the top of the merged cell.</en><zh>这一行没有写属于哪张表，它上方的行也没有。请补上，或从合并单元格的第一行开始选取区域。</zh></message>
  <message id="no_such_item"><en>No row gives the item {a}. Correct the id, or add its row.</en><zh>没有任何一行掉落物品{a}。请修正 ID，或补上这一行。</zh></message>
  <message id="no_such_table"><en>The table {a} is missing: no row belongs to it. Correct the id, or select its rows too.</en><zh>找不到掉落表{a}：没有任何一行属于它。请修正 ID，或把它的行也选入区域。</zh></message>
  <message id="nearest_id"><en>Did you mean {a}?</en><zh>是不是{a}？</zh></message>
  <message id="is_a_table"><en>{a} is a table, and no row gives an item of that id. Name one of its items or, if ids overlap, give nested.</en><zh>{a}是一张掉落表，没有哪一行掉落这个 ID 的物品。请改填其中的物品；如果物品与表重号，请给出 nested。</zh></message>
  <message id="root_needed"><en>It is required where table is given. Name the table that one try rolls.</en><zh>给了 table 就不能省略它。请写明每打一次判定哪张表。</zh></message>
  <message id="root_without_table"><en>It has no meaning without table. Give the list of table ids too, or leave root off.</en><zh>没有 table，它就没有意义。请同时给出表 ID 列，或省略 root。</zh></message>
  <message id="not_share"><en>It must be "share". Leave it off if rows at 0 never drop.</en><zh>只能填 "share"。掉率为 0 的行就是不掉落时，请省略它。</zh></message>
  <message id="not_a_flag"><en>It must be TRUE or 1 for a table, and FALSE, 0 or blank for an item.</en><zh>是表请填 TRUE 或 1；是物品请填 FALSE、0 或留空。</zh></message>
  <message id="totals_differ"><en>Another row of the same roll has a different total. Make them agree, or part the rows with groups.</en><zh>同一次判定中，另一行的满值与它不同。请改为一致，或用 groups 把它们分开。</zh></message>
  <message id="total_unclear"><en>This roll has no total, but others in its table do. Fill it in, with 1 if its rates are chances.</en><zh>这次判定没有填满值，而同一张表里的其他判定填了。请补上；掉率本身就是概率时填 1。</zh></message>
  <message id="blank_rate"><en>This row has an entry but no rate. Fill it in, with 0 if it never drops, or add "blank", 0 (or the rate that a blank stands for) to the formula.</en><zh>这一行有掉落项却没有掉率。请补上（不会掉落就填 0），或在公式里加上 "blank", 0（或留空所代表的掉率）。</zh></message>
  <message id="sum_needs_group"><en>With "sum" the rates are weights within a group, and this row is in none. Give it a label in groups, or a total such as 100 or 10000.</en><zh>填 "sum" 时掉率是组内的权重，而这一行不属于任何组。请在 groups 中给它一个标签，或把它的 total 设为 100、10000 这样的数字。</zh></message>
  <message id="min_above_max"><en>It is more than the max of {0}. Lower it, or raise max.</en><zh>它大于 max 的 {0}。请调低它，或调高 max。</zh></message>
  <message id="in_table"><en>It is in the table {a}.</en><zh>这一行属于掉落表{a}。</zh></message>
  <message id="over_total"><en>The rates of its roll come to {0}, which is more than the total of {1}.</en><zh>它所在的那次判定，掉率合计为 {0}，超过了满值 {1}。</zh></message>
  <message id="only_rounding"><en>If that is only rounding, give "sum" as total.</en><zh>如果只是舍入误差，请把 total 设为 "sum"。</zh></message>
  <message id="give_total"><en>If rates are out of 100 or 10000, give that number as total; if they are weights, give "sum".</en><zh>如果填的是百分比或万分比，请把 total 设为 100 或 10000；如果是权重，请填 "sum"。</zh></message>
  <message id="correct_rates"><en>Correct the rates or the total.</en><zh>请修正掉率或满值。</zh></message>
  <message id="give_groups"><en>If each row is rolled by itself, add "groups", 0 to the formula.</en><zh>如果各行独立判定，请在公式里加上 "groups", 0。</zh></message>
  <message id="ends_in_sum"><en>Entry {0} is the sum of the others: if it is a total row, leave it out.</en><zh>第 {0} 项恰好等于其余各项之和；如果它是合计行，请不要选入。</zh></message>
  <message id="cycle"><en>The tables call one another in a cycle:</en><zh>掉落表之间存在循环引用：</zh></message>
  <message id="break_cycle"><en>Remove one of those rows or, if an item shares a table's id, give nested.</en><zh>请去掉其中一行；如果是物品与表重号，请给出 nested。</zh></message>
  <message id="no_items"><en>It reaches no item. Give its rows an entry.</en><zh>它到达不了任何物品。请为它的行填上掉落项。</zh></message>

  <message id="not_one_for_each"><en>Without want, it must be one number, or have an entry for each of the {0} {0|item|items} that TABLEITEMS lists. Give want beside it.</en><zh>省略 want 时，它只能是一个数，或与 TABLEITEMS 列出的 {0} 种物品一一对应。请同时给出 want。</zh></message>
  <message id="one_for_several"><en>It is one item, but need or have lists several quantities. Give a quantity for each item wanted.</en><zh>这里只有一种物品，而 need 或 have 列了多个数量。请让数量与物品一一对应。</zh></message>
  <message id="need_without_item"><en>There is a need beside it, but no item. Fill it in, or clear the need.</en><zh>旁边填了所需个数，却没有物品。请补上物品，或清空所需个数。</zh></message>
  <message id="wanted_twice"><en>This item is listed twice. List it once, with its whole need.</en><zh>这种物品列了两次。请只列一次，并填写总的所需个数。</zh></message>
  <message id="none_wanted"><en>No item is wanted. Name at least one, with a need of 1 or more.</en><zh>没有任何需要的物品。请至少列出一种，所需个数不小于 1。</zh></message>
  <message id="any_too_many"><en>Only {0} {0|item is|items are} wanted. Ask for no more than that, or leave any off for all of them.</en><zh>需要的物品只有 {0} 种。请不要超过这个数，或省略 any 表示全部集齐。</zh></message>
  <message id="never_drops"><en>The item {a} is wanted, but a try never gives it, so the player is never done. Give it a rate above 0 under root, or leave it out of want.</en><zh>物品{a}是需要的，却永远不会掉落，所以无法达成。请在 root 之下给它大于 0 的掉率，或把它从 want 中去掉。</zh></message>
  <message id="goal_too_large"><en>The goal is past the limits: 100,000 units of one item, 14 unlike items, or 100,000 combinations of counts owned. Want fewer items, or count large quantities in tens or hundreds.</en><zh>目标超出了上限：一种物品 100,000 个、14 种互不相同的物品，或已有数量的 100,000 种组合。请减少 want 中的物品，或把较大的数量按十、百计。</zh></message>
  <message id="too_many_tries"><en>This is past the limit of work for so large a goal, as a very small chance may be. Want fewer items or units, or use ODDSEXP, ODDSSD or ODDSSIM.</en><zh>目标太大，超出了计算量上限（极小的概率尤其如此）。请减少物品的种数或个数，或改用 ODDSEXP、ODDSSD、ODDSSIM。</zh></message>

  <message id="rolls_root"><en>A try rolls the table {a}, which reaches {0} other {0|table|tables}.</en><zh>每打一次判定掉落表{a}，它还会用到另外 {0} 张表。</zh></message>
  <message id="size"><en>The rows make {0} {0|roll|rolls}, and hold {1} {1|item|items}.</en><zh>这些行共分为 {0} 次判定，涉及 {1} 种物品。</zh></message>
  <message id="goal_all"><en>Done when the player has enough of {0} {0|item|items}.</en><zh>需要的 {0} 种物品都凑够即达成。</zh></message>
  <message id="goal_any"><en>Done when the player has enough of any {1} of {0} items.</en><zh>需要的 {0} 种物品中，任意 {1} 种凑够即达成。</zh></message>
  <message id="item_missing"><en>{a} lacks {0}, and a try gives {1} on average.</en><zh>{a}还差 {0} 个，平均每次掉 {1} 个。</zh></message>
  <message id="slowest"><en>The slowest to come:</en><zh>其中最难凑够的：</zh></message>
</catalogue>
