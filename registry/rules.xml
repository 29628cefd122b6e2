<?xml version="1.0" encoding="UTF-8"?>
<catalogue id="rules">
  <title><en>Rules of your own</en><zh>自定义规则：规则表</zh></title>
  <about>
    <en>
Whatever a simulation macro could say, a table of rules says too, and every question on it is answered exactly. This is a
banner with soft pity and a 50/50, with its values beside it:

| | A | B | C | D | E | F | G |
|---|---|---|---|---|---|---|---|
| 1 | roll | if | chance | then | | name | value |
| 2 | pull | | `MIN(1, base + 6% * MAX(0, pity - 72))` | `hit = 1; pity = 0` | | base | 0.6% |
| 3 | pull | | | `hit = 0; pity = pity + 1` | | pity | 0 |
| 4 | coin | `hit` | `IF(lost, 1, 50%)` | `copies = copies + 1; lost = 0` | | hit | 0 |
| 5 | coin | `hit` | | `lost = 1` | | lost | 0 |
| 6 | | | | | | copies | 0 |

Put `=RULESMODEL("rules",A1:D5,"values",F1:G6,"done","copies>=3")` in I1.

| Question | Formula | Answer |
|---|---|---|
| the mean pulls for three copies | `=ODDSEXP(I1)` | 280.3 |
| pulls for 90% of players | `=ODDSINV(90%,I1)` | 383 |
| the mean copies after 200 pulls | `=RULESMEAN("copies",I1,200)` | 1.73 |
| copies for each pull in the long run | `=RULESRATE("copies",I1)` | 1.070% |
| the base rate that makes the mean 250 | `=ODDSSOLVE(I1,"base",0,5%,250)` | 0.929% |
| the mean from 40 pulls in | `=ODDSEXP(RULESMODEL(I1,"values",{"pity",40}))` | 251.9 |

`=ODDSINFO(I1)` lists the states, each counter's range, rows that never happen and names that nothing uses; or what to correct. The
[cookbook](../cookbook.md#rules-of-your-own) has more tables.

**A try** pays `cost`, then makes the rolls from the top. `done` is tested at the start and after every try. T is the total paid.

- Neighbouring rows with one label are one roll. A blank label is a roll by itself, so repeat the label rather than merge its cells.
- In a roll, each row whose `if` holds takes its `chance`. A blank `if` holds, and so does any number but 0. Both are worked out
  from the values before the roll, and may use `rest`, which is what the rows above have left.
- A blank chance takes the rest, and ends the roll. If some chance is left over, that is the chance that nothing happens.
- At most one row of a roll happens. Its `then` is carried out from left to right, with `;` between assignments.
- A first row whose `then` is text with no `=` is a header, unless its chance is a number. Titles above it, blank rows, and remarks
  to the right of `then` are passed over.

**`values`** declares every name, one in each row: a constant, a list along the row, or a counter's start. A counter is a name that
some `then` sets, and is always whole. Rows with no number are headings, and a remark with no digits may follow the numbers. A name is
letters of any script, digits, `_` and `.`, does not start with a digit, and ignores case. A later `values` replaces only the
names that it holds.

**Expressions** are text in Excel's spelling. Type them without the leading `=`, or the sheet will work them out itself. They can name no cell.

| May use | Notes |
|---|---|
| numbers, `%`, `+ - * / ^`, parentheses | as in Excel, `-2^2` is 4 and `2^3^2` is 64 |
| `= &lt;&gt; &lt; &lt;= &gt; &gt;=`, `TRUE`, `FALSE` | TRUE is 1 and FALSE is 0. Fractions are compared to 15 digits. For `0&lt;n&lt;5`, write `AND(0&lt;n, n&lt;5)` |
| `IF AND OR NOT` | only IF leaves an argument unevaluated, so guard a division with IF |
| `MIN MAX MOD INT ABS` | MOD has the sign of its divisor, and INT rounds down |
| `INDEX(list, n)` | counts from 1, and the last entry repeats |

Full-width punctuation is accepted. A chance below 0, a roll whose chances pass 1, a counter that is not whole or a division by 0 is
`#NUM!` if play can reach it. ODDSINFO then names the row and the counters' values.

**States.** Each combination of the counters that can arise is a state, and the work grows with their number.

- A counter that is only added to, and that no other expression reads, is a tally and makes no states. RULESRATE ignores `done` and `cost`.
- Nor does a counter that every try sets before reading it, such as `hit` above.
- Any other counter needs a bound. If only the first 150 pulls are special, write `pulls = MIN(pulls + 1, 150)`. So does one that
  may grow past its goal while `done` waits for another.
    </en>
    <zh>
模拟宏能写的规则，规则表都能写，而且每个问题都得到精确答案。下面是带软保底和大小保底的卡池，右边是它的变量表：

| | A | B | C | D | E | F | G |
|---|---|---|---|---|---|---|---|
| 1 | 判定 | 条件 | 概率 | 结果 | | 名称 | 值 |
| 2 | 抽卡 | | `MIN(1, 基础 + 6% * MAX(0, 已垫 - 72))` | `出货 = 1; 已垫 = 0` | | 基础 | 0.6% |
| 3 | 抽卡 | | | `出货 = 0; 已垫 = 已垫 + 1` | | 已垫 | 0 |
| 4 | 歪不歪 | `出货` | `IF(大保底, 1, 50%)` | `个数 = 个数 + 1; 大保底 = 0` | | 出货 | 0 |
| 5 | 歪不歪 | `出货` | | `大保底 = 1` | | 大保底 | 0 |
| 6 | | | | | | 个数 | 0 |

在 I1 中输入 `=RULESMODEL("rules",A1:D5,"values",F1:G6,"done","个数>=3")`。

| 问题 | 公式 | 结果 |
|---|---|---|
| 抽到三个的期望抽数 | `=ODDSEXP(I1)` | 280.3 |
| 九成玩家要多少抽 | `=ODDSINV(90%,I1)` | 383 |
| 200 抽后的期望个数 | `=RULESMEAN("个数",I1,200)` | 1.73 |
| 综合概率，即长期平均每抽得到几个 | `=RULESRATE("个数",I1)` | 1.070% |
| 要让期望为 250 抽，基础概率该配多少 | `=ODDSSOLVE(I1,"基础",0,5%,250)` | 0.929% |
| 已垫 40 抽时的期望 | `=ODDSEXP(RULESMODEL(I1,"values",{"已垫",40}))` | 251.9 |

`=ODDSINFO(I1)` 会列出状态数、各计数器的范围、永远不会发生的行和没有用到的名称；出错时说明该改哪里。更多规则表见[机制速查](../cookbook.md#自定义规则)。

**每次尝试**先付出 `cost`，再从上到下依次判定。开始时和每次尝试之后检查 `done`。T 是总花费。

- 标签相同的相邻各行是同一次判定。标签留空的行单独算一次判定，所以请每行都填标签，不要合并单元格。
- 一次判定中，条件成立的每一行占用它的概率。条件留空或不为 0 即成立。条件和概率都按判定之前的值计算，其中可以用 `rest` 表示上面各行剩下的概率。
- 概率留空表示占用剩下的全部概率，本次判定到此为止。没有被占用的概率就是什么都不发生。
- 一次判定至多发生一行。该行的结果从左到右执行，各项赋值用 `;` 隔开。
- 第一行的结果是不含 `=` 的文本、概率又不是数字时，该行是表头。表头上方的标题、空行和结果右侧的备注都会跳过。

**变量表 `values`** 声明所有名称，每行一个：常量、横向排列的列表，或计数器的初始值。被某个结果赋值的名称就是计数器，它必须始终是整数。没有数字的行是标题；数字后面可以跟不含数字的备注。名称由汉字、字母、数字、`_` 和 `.` 组成，不能以数字开头，不区分大小写。后给的 `values` 只替换其中出现的名称。

**表达式**是按 Excel 写法输入的文本。开头不要加 `=`，否则表格软件会自己去计算它。表达式不能引用单元格。

| 可以使用 | 说明 |
|---|---|
| 数字、`%`、`+ - * / ^`、括号 | 与 Excel 相同，`-2^2` 是 4，`2^3^2` 是 64 |
| `= &lt;&gt; &lt; &lt;= &gt; &gt;=`、`TRUE`、`FALSE` | TRUE 是 1，FALSE 是 0。小数按 15 位有效数字比较。`0&lt;n&lt;5` 要写成 `AND(0&lt;n, n&lt;5)` |
| `IF AND OR NOT` | 只有 IF 会跳过用不到的参数，所以要避免除以 0 请用 IF |
| `MIN MAX MOD INT ABS` | MOD 的符号与除数相同，INT 向下取整 |
| `INDEX(列表, n)` | 从 1 数起，超出末尾时取最后一项 |

可以使用全角标点。只要实际可能出现概率小于 0、一次判定的概率合计超过 1、计数器不是整数或除以 0，就返回 `#NUM!`；ODDSINFO 会指出是哪一行，以及当时各计数器的值。

**状态。** 各计数器可能出现的每一种取值组合是一个状态，状态越多，计算量越大。

- 只做累加、又不被其他表达式读取的计数器是累计量，不产生状态。RULESRATE 不考虑 `done` 和 `cost`。
- 每次尝试都先赋值、后读取的计数器也不产生状态，如上面的 `出货`。
- 其余计数器必须有界。如果只有前 150 抽有特殊规则，请写 `抽数 = MIN(抽数 + 1, 150)`。`done` 要等另一个计数器时，已经达标却还会增长的计数器也要这样封顶。
    </zh>
  </about>
  <method>
    <en>
Live-variable analysis finds the counters whose values may yet be read, and a state holds only those. A breadth-first search
from the start follows all the rolls of a try at once, so that a step is a whole try; a try with more than 8 branches is cut into
several steps. The states then make a [chain](chain.md), whose methods give every answer. RULESMEAN and RULESRATE are the means of a
Markov reward process (Howard, 1960), and RULESMEAN with `tries` searches no deeper than that.

Expressions are worked out in doubles. SIM plays the table itself, row by row. `^` is found from + − × ÷ alone, so that SIM gives
the same bits everywhere. It works past the limit of states too. It then cannot prove that play always ends, and answers if every run did.
    </en>
    <zh>
先用活跃变量分析找出以后还可能被读取的计数器，状态只保存这些计数器。再从起点做广度优先搜索，把一次尝试中的各次判定合在一起，使一步就是一次尝试；分支超过 8 个的尝试会拆成几步。得到的状态构成一条[马尔可夫链](chain.md)，所有答案都用它的算法求出。RULESMEAN 和 RULESRATE 是马尔可夫报酬过程的期望（Howard，1960）；给出 `tries` 时，RULESMEAN 只搜索到这个深度。

表达式用双精度计算。SIM 直接按规则表逐行模拟。`^` 只用加减乘除求出，所以 SIM 在任何平台上的结果都逐位相同。状态数超过上限时 SIM 仍然可用，但此时无法证明一定能达成，只要每次模拟都达成了就给出结果。
    </zh>
  </method>
  <limit functions="RULESMODEL RULESMEAN RULESRATE">
    <en>250,000 states, for rules like a banner's. Fewer where each state leads to many others.</en>
    <zh>卡池一类的规则最多 250,000 个状态。每个状态通向很多其他状态时，上限更低。</zh>
  </limit>
  <limit functions="RULESMEAN">
    <en>1,000,000 tries, for rules of up to 180 states. Fewer for more states.</en>
    <zh>状态不超过 180 个时，次数最多 1,000,000；状态更多时相应减少。</zh>
  </limit>
  <limit functions="RULESMODEL">
    <en>1,000 rows of rules.</en>
    <zh>规则最多 1,000 行。</zh>
  </limit>
  <limit functions="RULESMODEL">
    <en>1,000 names, of which 200 may be counters.</en>
    <zh>名称最多 1,000 个，其中计数器最多 200 个。</zh>
  </limit>
  <limit functions="RULESMODEL">
    <en>An expression nests 64 deep.</en>
    <zh>表达式最多嵌套 64 层。</zh>
  </limit>
  <limit functions="RULESMODEL">
    <en>A sum or a product has 300 terms.</en>
    <zh>连加或连乘最多 300 项。</zh>
  </limit>
  <limit functions="RULESMODEL">
    <en>A counter stays below 2^53 in size.</en>
    <zh>计数器的绝对值须小于 2^53。</zh>
  </limit>

  <argument id="rules" shape="raw" type="text">
    <en>A table of four columns: roll, if, chance and then.</en>
    <zh name="规则表" also="规则">四列的表：判定、条件、概率、结果。</zh>
  </argument>
  <argument id="values" shape="raw" type="text">
    <en>A row for each name that the rules use: the name, then a constant, a list or a counter's start.</en>
    <zh name="变量表" also="变量">规则用到的每个名称占一行：先是名称，再是常量、列表或计数器的初始值。</zh>
  </argument>
  <argument id="done" type="text" default="none">
    <en>The condition that ends play, such as "copies>=3". RULESRATE, and RULESMEAN with tries, need none.</en>
    <zh name="达成条件">达成的条件，如 "个数>=3"。RULESRATE 和给出 tries 的 RULESMEAN 不需要它。</zh>
  </argument>
  <argument id="cost" type="text" default="1">
    <en>What a try costs: a number, or an expression of the values before the try. 1 if left off, which counts tries.</en>
    <zh name="花费">每次尝试的花费：一个数，或按尝试之前的值计算的表达式。省略时为 1，即计算次数。</zh>
  </argument>
  <argument id="unit" type="count" default="0" zero="default">
    <en>For percentiles at real prices: each payment is made as one of the two nearest multiples of this, at the chances that keep its mean. No rounding if left off.</en>
    <zh name="计价单位">用于按真实价格求分位数：每笔花费按保持期望不变的概率，取为它最接近的两个整数倍之一。省略时不取整。</zh>
  </argument>
  <argument id="counter" type="text">
    <en>The name of a counter, in quotation marks.</en>
    <zh name="计数器">加引号的计数器名称。</zh>
  </argument>
  <argument id="tries" type="amount" default="none" changes="question">
    <en>Stop after this many tries, if the player is not done sooner. It counts tries, whatever they cost.</en>
    <zh name="次数">尝试这么多次后停止；提前达成则提前停止。按次数计，与花费无关。</zh>
  </argument>

  <function name="RULESMODEL" returns="model" names="rules values done cost unit">
    <en>A model of any rules, from a table of conditions, chances and counters. Ask it with ODDSEXP, ODDSINV and the like.</en>
    <zh>把条件、概率和计数器组成的规则表存成模型，任意玩法都能用 ODDSEXP、ODDSINV 等函数精确计算。</zh>
    <example formula='ODDSEXP(RULESMODEL("rules",{"game","","50%","wins=wins+1";"game","","","wins=0"},"values",{"wins",0},"done","wins=3"))' result='14'>
      <en>Games until three wins in a row, at even odds.</en><zh>胜率五成，打出三连胜所需的局数。</zh>
    </example>
    <example formula='ODDSEXP(RULESMODEL("rules",{"","","INDEX(rate,level)","level=level+1"},"values",{"rate",0.5,0.25;"price",10,30;"level",1,""},"done","level=3","cost","INDEX(price,level)"))' result='140'>
      <en>Two upgrades, each with its own rate and price.</en><zh>强化两级，每级的成功率和价格不同。</zh>
    </example>
  </function>
  <function name="RULESMEAN" arguments="counter model tries">
    <en>The mean of a counter in a RULESMODEL when the player is done, or after a number of tries if that is sooner.</en>
    <zh>RULESMODEL 中某个计数器在达成时的期望值；给出次数时，最多算到该次数为止。</zh>
    <example formula='RULESMEAN("losses",RULESMODEL("rules",{"game","","50%","wins=wins+1";"game","","","wins=0; losses=losses+1"},"values",{"wins",0;"losses",0},"done","wins=3"))' result='7'>
      <en>The games lost on the way to three wins in a row.</en><zh>打出三连胜之前输掉的局数。</zh>
    </example>
  </function>
  <function name="RULESRATE" arguments="counter model">
    <en>What a counter in a RULESMODEL gains for each try in the long run, done aside: the overall rate to disclose.</en>
    <zh>RULESMODEL 中某个计数器长期平均每次尝试的增量（不考虑达成条件），即公示用的综合概率。</zh>
    <details>
      <en>A counter that stays within bounds, such as a pity count or a flag, gains 0 in the long run. To count hits, add 1 to a counter of their own. For the cause of a `#NUM!`, ask ODDSINFO of the model without its `done`.</en>
      <zh>始终有界的计数器（如保底计数或标记）长期增量为 0。要统计出货次数，请另设一个每次加 1 的计数器。要查看 `#NUM!` 的原因，请去掉模型的 `done`，再用 ODDSINFO。</zh>
    </details>
    <example formula='RULESRATE("rare",RULESMODEL("rules",{"p","AND(n=9,seen=0)","","rare=rare+1";"p","","8%","rare=rare+1; seen=1";"","","","n=MOD(n+1,10); seen=IF(n=0,0,seen)"},"values",{"n",0;"seen",0;"rare",0}))' result='0.12343884542236322'>
      <en>8% a pull, with at least one in each ten-pull.</en><zh>每抽 8%，每个十连至少出一个。</zh>
    </example>
  </function>

  <message id="check_if"><en>Check rules, row {0}, if ({a}).</en><zh>请检查规则表第 {0} 行的条件（{a}）。</zh></message>
  <message id="check_chance"><en>Check rules, row {0}, chance ({a}).</en><zh>请检查规则表第 {0} 行的概率（{a}）。</zh></message>
  <message id="check_then"><en>Check rules, row {0}, then ({a}).</en><zh>请检查规则表第 {0} 行的结果（{a}）。</zh></message>
  <message id="check_done"><en>Check done ({a}).</en><zh>请检查达成条件 done（{a}）。</zh></message>
  <message id="check_cost"><en>Check cost ({a}).</en><zh>请检查花费 cost（{a}）。</zh></message>
  <message id="check_column"><en>Check rules, row {0}, column {1} ({a}).</en><zh>请检查规则表第 {0} 行第 {1} 列（{a}）。</zh></message>
  <message id="check_values"><en>Check values, row {0}, column {1} ({a}).</en><zh>请检查变量表第 {0} 行第 {1} 列（{a}）。</zh></message>
  <message id="at"><en>At character {0} ({a}):</en><zh>第 {0} 个字符处（{a}）：</zh></message>
  <message id="at_end"><en>At its end:</en><zh>末尾处：</zh></message>

  <message id="columns"><en>The rules take four columns, in this order: roll, if, chance, then. Select all four, with something under then.</en><zh>规则表须有四列，依次为判定、条件、概率、结果。请选中这四列，且结果列不能全空。</zh></message>
  <message id="no_rows"><en>No rule in it sets a counter. Write one under then, as in pity = pity + 1.</en><zh>没有任何一行给计数器赋值。请在结果列中填写，如 pity = pity + 1。</zh></message>
  <message id="then_in_remark"><en>Columns after the fourth are remarks, but this looks like a then. Put it in the fourth column, after a semicolon, or start the remark with #.</en><zh>第四列之后是备注，但这里像是结果。请把它写进第四列并用分号隔开；若确是备注，请在开头加 #。</zh></message>
  <message id="too_many_rows"><en>There may be {0} rows of rules at most. Put numbers that vary in a list, and read it with INDEX.</en><zh>规则最多 {0} 行。请把变化的数值放进列表，用 INDEX 读取。</zh></message>
  <message id="too_many_names"><en>There may be {0} names at most. Put numbers that go together in a list.</en><zh>名称最多 {0} 个。请把成组的数值放进列表。</zh></message>
  <message id="too_many_counters"><en>The rules may set {0} counters at most.</en><zh>计数器最多 {0} 个。</zh></message>
  <message id="values_shape"><en>It takes a row for each name: the name, and its number or list to the right. Select both.</en><zh>每个名称占一行：名称在左，数值或列表在右。请把两者都选上。</zh></message>
  <message id="not_a_name"><en>A row with a number starts with its name: one word of letters, digits or _, that does not start with a digit.</en><zh>有数字的行须以名称开头。名称由汉字、字母、数字或 _ 组成，不含空格，不能以数字开头。</zh></message>
  <message id="reserved_name"><en>rest, TRUE and FALSE have meanings of their own. Choose another name.</en><zh>rest、TRUE 和 FALSE 有固定含义，请换一个名称。</zh></message>
  <message id="gap"><en>A number is missing here. The numbers start beside the name and have no gaps; a remark comes after them.</en><zh>这里缺一个数。数字须紧挨名称连续填写，备注放在数字之后。</zh></message>
  <message id="not_a_remark"><en>This may be a mistyped number. Correct it or, if it is a remark, leave it out of the range.</en><zh>这可能是写错的数字。请改正；若是备注，请不要选入区域。</zh></message>
  <message id="start_not_whole"><en>The rules set {a}, so it is a counter, and its start must be a whole number below 2^53, not {0}. Count in a smaller unit.</en><zh>规则会给{a}赋值，所以它是计数器，初始值须是小于 2^53 的整数，而不是 {0}。请改用更小的单位。</zh></message>

  <message id="unknown_name"><en>{a} is not in values. Declare it there, with its number; an expression can name no cell.</en><zh>变量表中没有{a}。请在其中声明它并填上数值；表达式不能引用单元格。</zh></message>
  <message id="nearest_name"><en>{a} is not in values. The nearest name is {b}.</en><zh>变量表中没有{a}，最接近的是{b}。</zh></message>
  <message id="name_without_number"><en>{a} has no number beside it in values, so its row is a heading. Give it one: 0 for a counter that starts there.</en><zh>变量表中{a}旁边没有数字，该行被当作标题。请填上数值；从 0 开始的计数器也要填 0。</zh></message>
  <message id="unknown_function"><en>{a} cannot be called. The functions are IF, AND, OR, NOT, MIN, MAX, MOD, INT, ABS and INDEX.</en><zh>不能调用{a}。可用的函数有 IF、AND、OR、NOT、MIN、MAX、MOD、INT、ABS 和 INDEX。</zh></message>
  <message id="arguments"><en>{a} takes {1} {1|argument|arguments}, not {0}.</en><zh>{a}需要 {1} 个参数，这里有 {0} 个。</zh></message>
  <message id="arguments_between"><en>{a} takes from {1} to {2} arguments, not {0}.</en><zh>{a}需要 {1} 到 {2} 个参数，这里有 {0} 个。</zh></message>
  <message id="index_form"><en>INDEX takes the name of a list in values, and then a place: INDEX(rate, level).</en><zh>INDEX 的参数先是变量表中某个列表的名称，再是位置，如 INDEX(rate, level)。</zh></message>
  <message id="list_as_number"><en>{a} is a list. Pick an entry, as in INDEX({A}, 1).</en><zh>{a}是列表。请取其中一项，如 INDEX({A}, 1)。</zh></message>
  <message id="list_set"><en>{a} cannot be both a list and a counter. Give the counter a name of its own, with one number.</en><zh>{a}不能既是列表又是计数器。请给计数器另起名称，只填一个数。</zh></message>
  <message id="rest_elsewhere"><en>rest has a meaning only under if and chance.</en><zh>rest 只能用在条件和概率中。</zh></message>
  <message id="bad_number"><en>This is not a number that a cell could hold. Write it like 0.06, 6% or 6E-2.</en><zh>这不是有效的数字。请写成 0.06、6% 或 6E-2 这样的形式。</zh></message>
  <message id="expected_operand"><en>A number, a name or an opening parenthesis is needed.</en><zh>这里需要数字、名称或左括号。</zh></message>
  <message id="expected_operator"><en>An operator is needed, or nothing more. Write * to multiply, a point for decimals, and AND(a, b) to join conditions.</en><zh>这里需要运算符，或者不应再有内容。乘法请写 *，小数点请用 .，多个条件请写成 AND(a, b)。</zh></message>
  <message id="expected_closing"><en>A closing parenthesis is needed, or an operator. Put commas between arguments, and a point for decimals.</en><zh>这里需要右括号或运算符。参数之间请用逗号，小数点请用 .。</zh></message>
  <message id="expected_assignment"><en>A then is a counter, = and its new value, as in pity = pity + 1. Put ; between several.</en><zh>结果须写成“计数器 = 新值”，如 pity = pity + 1；多项之间用 ; 隔开。</zh></message>
  <message id="other_spelling"><en>Use Excel's spelling: =, &lt;&gt;, &gt;=, &lt;=, AND(a, b), OR(a, b), NOT(a), IF(a, b, c) and INDEX(list, n).</en><zh>请用 Excel 的写法：=、&lt;&gt;、&gt;=、&lt;=、AND(a, b)、OR(a, b)、NOT(a)、IF(a, b, c) 和 INDEX(list, n)。</zh></message>
  <message id="two_comparisons"><en>Comparisons cannot be chained. Join them, as in AND(0 &lt; n, n &lt; 5).</en><zh>比较不能连写。请写成 AND(0 &lt; n, n &lt; 5) 这样的形式。</zh></message>
  <message id="too_deep"><en>Parentheses are nested more than {0} deep. Put the cases in a list, and read it with INDEX.</en><zh>括号嵌套超过了 {0} 层。请把各种情况放进列表，用 INDEX 读取。</zh></message>
  <message id="too_tall"><en>More than {0} operations follow one another. Group them with parentheses.</en><zh>连续的运算超过了 {0} 个。请用括号分组。</zh></message>

  <message id="division_by_zero"><en>This divides by 0. Guard it with IF.</en><zh>这里除以了 0。请用 IF 排除这种情况。</zh></message>
  <message id="overflow"><en>The result is too large for a cell. Use smaller numbers.</en><zh>结果超出了单元格能容纳的范围。请改用较小的数。</zh></message>
  <message id="no_power"><en>{0} has no such power: 0^0 has no value, and a negative number has only whole powers. Guard it with IF.</en><zh>{0} 不能这样乘方：0^0 没有意义，负数只能取整数次方。请用 IF 排除这种情况。</zh></message>
  <message id="before_list"><en>INDEX counts from 1, and is asked for entry {0}. Add 1 to a counter that starts at 0.</en><zh>INDEX 从 1 数起，这里却要取第 {0} 项。从 0 开始的计数器请加 1。</zh></message>
  <message id="negative_chance"><en>The chance comes to {0}, which is below 0. Bound it with MAX(0, …).</en><zh>概率算出来是 {0}，小于 0。请用 MAX(0, …) 限制它。</zh></message>
  <message id="chances_over"><en>With this row, the roll's chances come to {0}, which is more than 1. If it is out of 100 or 10000, divide it by that; if it is meant to stop at 1, bound it with MIN(rest, …).</en><zh>算上这一行，本次判定的概率合计为 {0}，超过了 1。如果是百分比或万分比，请先除以满值；如果本意是到 1 为止，请用 MIN(rest, …) 限制它。</zh></message>
  <message id="not_whole"><en>A counter must be whole, and this gives {b} a fraction ({a}). Round it with INT, or count in a smaller unit.</en><zh>计数器必须是整数，而这里给了{b}一个小数（{a}）。请用 INT 取整，或改用更小的单位。</zh></message>
  <message id="counter_too_large"><en>{b} reaches {0}, and a counter must stay below 2^53 in size. Bound it with MIN or MAX.</en><zh>{b}达到了 {0}，而计数器的绝对值须小于 2^53。请用 MIN 或 MAX 限制它。</zh></message>
  <message id="negative_cost"><en>The cost comes to {0}, which is below 0. Count a refund in a counter, and ask RULESMEAN for it.</en><zh>花费算出来是 {0}，小于 0。返还请记在计数器里，再用 RULESMEAN 求它的期望。</zh></message>
  <message id="fractional"><en>PROB and INV need whole costs, and a try costs {0}. Give a unit, or count in a smaller one.</en><zh>PROB 和 INV 要求花费是整数，而有一次尝试的花费是 {0}。请给出 unit，或改用更小的单位。</zh></message>
  <message id="counters_were"><en>Counters at that point:</en><zh>此时的计数器：</zh></message>
  <message id="counters_before"><en>Counters before the roll:</en><zh>判定之前的计数器：</zh></message>
  <message id="counter_is"><en>{A} = {0}</en><zh>{A} = {0}</zh></message>
  <message id="comma"><en>,</en><zh>，</zh></message>

  <message id="plays_unfinished"><en>The runs did not all end within the limit of work. Give fewer, and check that done can always be reached.</en><zh>未能在计算量上限内跑完全部模拟。请减少模拟次数，并确认达成条件总能满足。</zh></message>
  <message id="too_many_states"><en>The rules have more than {0} states, which is the limit.</en><zh>规则的状态数超过了上限 {0}。</zh></message>
  <message id="too_large"><en>The rules pass the limit of work or memory, with {0} {0|state|states} found so far.</en><zh>规则超出了计算量或内存上限，此时已找到 {0} 个状态。</zh></message>
  <message id="grows"><en>The counter {a} was still growing, from {0} to {1}. Bound it where more makes no difference, as in {A} = MIN({A} + 1, 150), or use fewer counters. If done tests it with =, it may step past: write >=.</en><zh>计数器{a}仍在增长，已从 {0} 到 {1}。请在再大也没有区别的地方封顶，如 {A} = MIN({A} + 1, 150)，或减少计数器。如果 done 用 = 判断它，目标值可能被跳过，请改用 >=。</zh></message>
  <message id="falls"><en>The counter {a} was still falling, from {1} to {0}. Bound it where less makes no difference, as in {A} = MAX({A} - 1, 0), or use fewer counters.</en><zh>计数器{a}仍在减小，已从 {1} 到 {0}。请在再小也没有区别的地方设下限，如 {A} = MAX({A} - 1, 0)，或减少计数器。</zh></message>
  <message id="no_done"><en>This question needs the condition that ends play, such as "done","copies>=3". RULESRATE, and RULESMEAN with tries, need none.</en><zh>这个问题需要达成条件，如 "done","个数>=3"。RULESRATE 和给出 tries 的 RULESMEAN 不需要它。</zh></message>
  <message id="only_counters"><en>The model has no done, so it answers only RULESRATE, and RULESMEAN with tries. Played without end:</en><zh>模型没有达成条件 done，所以只能用于 RULESRATE 和给出 tries 的 RULESMEAN。一直进行下去时：</zh></message>
  <message id="asked_grows"><en>Once {a} is bounded it counts no further, so keep the whole count in a second counter that nothing reads, and ask about that.</en><zh>{a}封顶后就不再计数，所以请另设一个不被读取的计数器记录总数，并改问它。</zh></message>
  <message id="too_many_tries"><en>So many tries are past the limit of work. Give fewer, or use RULESRATE for the long run.</en><zh>次数太多，超出了计算量上限。请减少次数，或用 RULESRATE 求长期平均值。</zh></message>
  <message id="no_counter"><en>That is no counter. Give a name that some then sets.</en><zh>它不是计数器。请填被某个结果赋值的名称。</zh></message>
  <message id="never"><en>It never holds, so the player is never done. Compare it with what the counters can reach.</en><zh>它永远不成立，所以玩家永远无法达成。请对照各计数器能达到的范围。</zh></message>
  <message id="some_never"><en>Play can reach a state after which it never holds, so there is no mean. Give that state a way out, or use PROB: {0%} of players finish.</en><zh>玩家可能走到某个状态，此后它再也不会成立，所以没有期望值。请给该状态加一条出路，或改用 PROB：最终有 {0%} 的玩家达成。</zh></message>
  <message id="mean_never"><en>The player may never be done, so the counter has no mean at the end. Give tries, or ask ODDSINFO where play is stuck.</en><zh>玩家有可能永远无法达成，所以计数器没有达成时的期望值。请给出 tries，或用 ODDSINFO 查看卡在哪里。</zh></message>

  <message id="rolls"><en>A try makes {0} {0|roll|rolls}, from {1} {1|row|rows}.</en><zh>每次尝试有 {0} 次判定，共 {1} 行。</zh></message>
  <message id="costs"><en>It costs {a}.</en><zh>每次的花费：{a}。</zh></message>
  <message id="done_when"><en>Done when {a} holds.</en><zh>达成条件：{a}。</zh></message>
  <message id="already_done"><en>That is so from the start.</en><zh>一开始就已达成。</zh></message>
  <message id="states"><en>A try can start in {0} {0|state|states}.</en><zh>每次尝试开始时共有 {0} 种可能的状态。</zh></message>
  <message id="counters"><en>Counters:</en><zh>计数器：</zh></message>
  <message id="range"><en>{A} from {0} to {1}</en><zh>{A} 从 {0} 到 {1}</zh></message>
  <message id="always"><en>{A} always {0}</en><zh>{A} 始终为 {0}</zh></message>
  <message id="tally"><en>{A} a tally</en><zh>{A} 是累计量</zh></message>
  <message id="note_idle_row"><en>Note: row {0} can never happen.</en><zh>注意：第 {0} 行永远不会发生。</zh></message>
  <message id="note_more_idle"><en>Nor can {0} more.</en><zh>另有 {0} 行也是如此。</zh></message>
  <message id="note_header"><en>Row {0} of the rules was skipped as a header, since its then ({a}) has no =.</en><zh>规则表第 {0} 行的结果（{a}）不含 =，已作为表头跳过。</zh></message>
  <message id="note_chained"><en>Note: in row {0}, a second = compares, giving 1 or 0. To set two counters, write a = 0; b = 0.</en><zh>注意：第 {0} 行中的第二个 = 是比较，结果为 1 或 0。要给两个计数器赋值，请写 a = 0; b = 0。</zh></message>
  <message id="note_unused"><en>Note: nothing uses {a}.</en><zh>注意：{a}没有被用到。</zh></message>
</catalogue>
