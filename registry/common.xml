<?xml version="1.0" encoding="UTF-8"?>
<catalogue id="common">
  <title><en>What all functions share</en><zh>所有函数的共同点</zh></title>
  <about>
    <en>
A family answers "how long until I have it?". T is the number of tries (or the total paid) until the player is done.
DROP, COUPON, LOOT, PACK, SHARD, PITY, UPGRADE and CHAIN each answer six questions in one cell, with the same arguments (…).
They and BOX, MERGE, TABLE and RULES also make [models](models.md), of which `ODDSEXP` to `ODDSINFO` ask the same six.
[How cells are read](../reading-cells.md) is the same for all.

| Function | Answer |
|---|---|
| *FAMILY*`EXP(…)` | the mean of T |
| *FAMILY*`SD(…)` | its standard deviation |
| *FAMILY*`PROB(tries, …)` | the chance that T is at most `tries`, which may be fractional |
| *FAMILY*`INV(chance, …)` | the least whole number at which PROB reaches `chance` |
| *FAMILY*`SIM(runs, seed, …)` | one row, {mean, standard error}, from playing the rules at random |
| *FAMILY*`INFO(…)` | what was read or, where EXP is an error, what to correct |

- A player who is already done has T = 0.
- Where the player may never be done, EXP, SD and SIM are `#NUM!`, PROB is the true chance, and INV is
  `#NUM!` for any greater chance.
- INV(0) is 0. INV(1) is the worst case where the rules have one, such as a hard pity, and otherwise
  `#NUM!`. So is an answer past 2^53.
- A tie counts as reached: PROB may fall short by 1e-12 of the smaller of `chance` and 1 − `chance`,
  plus one unit in the last place. Two tries at 10% reach 19%.
- SIM gives the same bits for the same seed in every host. A single run has no standard error, so that
  cell is `#NUM!`.
- INFO also notes skipped headers and blanks, likely slips, and limits that PROB, INV or SIM would meet. When it
  reports a fault, it ends with the error's name in brackets.
    </en>
    <zh>
各种机制回答的都是“要多久才能拿到”。记 T 为玩家达成目标所需的次数（或总花费）。DROP、COUPON、LOOT、PACK、SHARD、PITY、UPGRADE 和 CHAIN 各有六个函数，参数（…）相同，一个单元格就能出结果。它们和 BOX、MERGE、TABLE、RULES 还能存成[模型](models.md)，再用 `ODDSEXP` 到 `ODDSINFO` 问同样的六个问题。[单元格的读取规则](../reading-cells.md)对所有函数都一样。

| 函数 | 结果 |
|---|---|
| *机制名*`EXP(…)` | T 的期望 |
| *机制名*`SD(…)` | T 的标准差 |
| *机制名*`PROB(tries, …)` | T 不超过 `tries` 的概率，`tries` 可以是小数 |
| *机制名*`INV(chance, …)` | 使 PROB 达到 `chance` 的最小整数 |
| *机制名*`SIM(runs, seed, …)` | 按规则随机模拟，返回一行：{均值, 标准误} |
| *机制名*`INFO(…)` | 复述读到的内容；EXP 出错时，说明该改哪里 |

- 一开始就已达成时，T = 0。
- 有可能永远无法达成时，EXP、SD 和 SIM 为 `#NUM!`，PROB 是真实概率，超过这个概率的 INV 为 `#NUM!`。
- INV(0) 是 0。规则有最坏情况（如硬保底）时，INV(1) 就是最坏情况，否则为 `#NUM!`。结果超过 2^53 也是 `#NUM!`。
- 恰好相等算作达到：PROB 允许差 `chance` 与 1 − `chance` 中较小者的 1e-12，再加末位的一个单位。掉率 10% 打两次，算作达到 19%。
- 种子相同时，SIM 在任何软件中的结果逐位相同。只模拟一轮没有标准误，该格为 `#NUM!`。
- INFO 还会提示跳过的表头和空白、疑似的填写失误，以及 PROB、INV、SIM 会遇到的上限。报告错误时，句末的括号里是错误名。
    </zh>
  </about>
  <method>
    <en>
A family supplies three things: its mean and variance, both tails of T at a whole number, and one play
of its rules. INV searches the tails, from a first guess where the family has one, and compares whichever
tail is smaller, so that the 99.9999% player is found as surely as the median. SIM uses only the plays,
with Blackman and Vigna's xoshiro256++ and Walker's alias tables. It shares no mathematics with the exact
answers, and so checks them.

Answers are within a relative 1e-12. The square of an SD is within 2e-10 of the variance plus 1e-14 of the
squared mean. A PROB that takes more than 10,000 steps of a chain is within 1e-10, and so is a
combination's. A method that cannot reach this gives `#NUM!`, never its last estimate. Within these bounds, a cell of a long
what-if column may differ from the same question asked alone.

Each page credits a standard method by author and year. Those credits were not checked against the papers; the
methods are checked by [the tests](../accuracy.md).
    </en>
    <zh>
每种机制提供三样东西：期望与方差、T 在某个整数处的两侧尾概率，以及按规则玩一轮。INV 在尾概率上搜索（有初值的从初值开始），并比较较小的一侧，所以 99.9999% 分位和中位数一样可靠。SIM 只用“玩一轮”，随机数来自 Blackman 与 Vigna 的 xoshiro256++ 和 Walker 别名表。它与精确解不共用任何数学推导，因此可以用来验算。

结果的相对误差在 1e-12 以内。SD 的平方与方差之差，不超过方差的 2e-10 加期望平方的 1e-14。需要递推一万步以上的 PROB 和组合模型的 PROB，误差在 1e-10 以内。达不到这个精度时返回 `#NUM!`，不会给出估计值。很长的假设分析表里，某一格与单独计算的结果可能在上述误差之内略有不同。

各页用作者和年份注明经典算法的出处。这些出处没有对照原文核实；算法本身由[测试](../../accuracy.md)验证。
    </zh>
  </method>
  <limit functions="*"><en>Work for one answer: about four seconds' worth. It is counted, not timed, so every machine stops at the same place, with `#NUM!`.</en><zh>单个结果的计算量：约四秒。计算量按步数而不是按时间计，所以每台机器都在同一处停下，返回 `#NUM!`。</zh></limit>
  <limit functions="*"><en>Work for a whole what-if table: about six seconds' worth, or sixteen if it has at most 1,024 cells.</en><zh>整张假设分析表的计算量：约六秒；不超过 1,024 格的表约十六秒。</zh></limit>
  <limit functions="*"><en>Memory for one formula: 240 MB.</en><zh>单个公式的内存：240 MB。</zh></limit>
  <limit functions="*"><en>Cells in a what-if table: 2,097,152.</en><zh>假设分析表的格数：2,097,152。</zh></limit>
  <limit functions="*"><en>A count: 2^53.</en><zh>整数：最大 2^53。</zh></limit>
  <limit functions="*"><en>Text in a result: 32,767 characters.</en><zh>文本结果：32,767 个字符。</zh></limit>

  <argument id="tries" type="amount" changes="question">
    <en>How many tries, or how large a budget. A range gives a whole curve.</en>
    <zh name="次数">尝试次数或预算。传入区域可得到整条曲线。</zh>
  </argument>
  <argument id="chance" type="chance" changes="question">
    <en>The share of players who are to be done: 50% for the median, 90% for the unlucky one in ten.</en>
    <zh name="概率">要覆盖的玩家比例：50% 是中位数，90% 是十人中最非的那位。</zh>
  </argument>
  <argument id="runs" type="count" least="1" changes="question">
    <en>How many players to simulate.</en>
    <zh name="模拟轮数">模拟多少名玩家。</zh>
  </argument>
  <argument id="seed" type="integer" changes="question">
    <en>Any whole number. The same seed gives the same result everywhere.</en>
    <zh name="随机种子">任意整数。种子相同，在任何软件中的结果都相同。</zh>
  </argument>
  <argument id="model" type="text">
    <en>A cell that holds a model, such as the result of PITYMODEL or ODDSSUM.</en>
    <zh name="模型">放着模型的单元格，例如 PITYMODEL 或 ODDSSUM 的结果。</zh>
  </argument>
  <argument id="name" shape="raw" type="text" default="none">
    <en>A name in quotation marks, followed by its value. Or a block of cells that holds names and values, or a model of this family to start from.</en>
    <zh name="名称">加引号的名称，后面跟它的值。也可以是写有名称和值的区域，或者作为起点的同类模型。</zh>
  </argument>
  <argument id="value" shape="raw" type="text" default="none">
    <en>The value of the name before it. A later value replaces an earlier one.</en>
    <zh name="值">前一个名称的值。后给的值会替换先给的。</zh>
  </argument>

  <question name="EXP" arguments="" returns="number">
    <en>The mean {what}.</en><zh>{what}，平均是多少（期望）。</zh>
  </question>
  <question name="SD" arguments="" returns="number">
    <en>The standard deviation of the {what}.</en><zh>{what}，波动有多大（标准差）。</zh>
  </question>
  <question name="PROB" arguments="tries" returns="number">
    <en>The chance that the {what} is at most a given amount.</en><zh>{what}不超过给定值的概率。</zh>
  </question>
  <question name="INV" arguments="chance" returns="number">
    <en>The {what} that is enough for a given share of players.</en><zh>{what}，要多少才够给定比例的玩家达成（分位数）。</zh>
  </question>
  <question name="SIM" arguments="runs seed" returns="table">
    <en>Simulates the {what}. Returns one row: the mean and its standard error.</en><zh>随机模拟{what}，返回一行：均值和标准误。</zh>
  </question>
  <question name="INFO" arguments="" returns="sentence">
    <en>Explains in words how the {what} is modelled, or why the answer is an error.</en><zh>{what}是按什么规则算的：用文字复述读到的参数，出错时说明原因。</zh>
  </question>

  <!-- In the messages said through sheet_say_about, {0} is an argument and {1} a cell's content. -->
  <message id="no_answer"><en>No answer.</en><zh>无法计算。</zh></message>
  <message id="check_argument"><en>Check {0}.</en><zh>请检查参数 {0}。</zh></message>
  <message id="check_value"><en>Check {0} ({1}).</en><zh>请检查参数 {0}的值（{1}）。</zh></message>
  <message id="check_entry"><en>Check {0}, entry {2} ({1}).</en><zh>请检查参数 {0}的第 {2} 项（{1}）。</zh></message>
  <message id="check_cell"><en>Check {0}, row {2}, column {3} ({1}).</en><zh>请检查参数 {0}的第 {2} 行第 {3} 列（{1}）。</zh></message>
  <message id="blank"><en>blank</en><zh>空白</zh></message>

  <message id="too_many_arguments"><en>This function takes at most {0} {0|argument|arguments}.</en><zh>此函数最多接受 {0} 个参数。</zh></message>
  <message id="missing"><en>It is required. Give it a value.</en><zh>此参数不能省略，请填写。</zh></message>
  <message id="holds_error"><en>It holds an error. Correct that cell first.</en><zh>其中含有错误值，请先修正该单元格。</zh></message>
  <message id="not_a_number"><en>That is not plainly a number. Write it as 0.2, 20%, 1/128 or 1 in 128, with nothing else in the cell.</en><zh>无法确定这是什么数。请写成 0.2、20% 或 1/128 的形式，单元格里不要有其他文字。</zh></message>
  <message id="text_in_rates"><en>That is not plainly a number. Write it as 0.2, 20%, 1/128 or 1 in 128, with nothing else in the cell. If it is a note or a heading, leave it out of the range.</en><zh>无法确定这是什么数。请写成 0.2、20% 或 1/128 的形式，单元格里不要有其他文字。如果它是备注或小标题，请不要选入区域。</zh></message>
  <message id="text_in_square"><en>That is not plainly a number. Write it as 0.2, 20% or 1/128, and select the table without its labels.</en><zh>无法确定这是什么数。请写成 0.2、20% 或 1/128 的形式，并且不要选入表头。</zh></message>
  <message id="not_a_count"><en>That is not plainly a number. Write it in figures, such as 3 or 1500, with no unit or other text.</en><zh>无法确定这是什么数。请写成 3 或 1500 这样的数字，不要带单位或其他文字。</zh></message>
  <message id="not_a_header"><en>That is not plainly a number, and text with a digit is not taken for a header. Put a number there or, if it is a header or a title, start the range below it.</en><zh>无法确定这是什么数，而含有数字的文本不会被当作表头。请填入数字；如果它是表头或标题，请从它的下一格开始选取区域。</zh></message>
  <message id="stand_in"><en>That seems to stand in for a value, so it is not skipped as a header. Write the value in figures or, if it is a header, start the range below it.</en><zh>这像是代替数值的文字，所以不会当作表头跳过。请改填阿拉伯数字；如果它确实是表头，请从它的下一格开始选取区域。</zh></message>
  <message id="ambiguous_number"><en>The separator could mark thousands or decimals. Write it without one, as 1500, or as 1.5.</en><zh>分不清这是千位分隔符还是小数点。请写成 1500 或 1.5 的形式。</zh></message>
  <message id="not_a_total"><en>It must be a number, such as 100 or 10000, or "sum" for weights.</en><zh>应为数字（如 100、10000），按权重计算时填 "sum"。</zh></message>
  <message id="sum_not_allowed"><en>These rates are not weights of one table, so "sum" has no meaning here. Give a number such as 100 or 10000, or leave it off.</en><zh>这里的概率不是同一张表的权重，不能用 "sum"。请填 100、10000 这样的数字，或者省略。</zh></message>
  <message id="too_small"><en>It must be {0} or more.</en><zh>不能小于 {0}。</zh></message>
  <message id="too_large"><en>It is too large. The most is {0}.</en><zh>数值太大，最大为 {0}。</zh></message>
  <message id="not_whole"><en>It must be a whole number. Correct it, or round it if that is what you mean.</en><zh>必须是整数。请改正；如果确实要取整，请先取整再传入。</zh></message>
  <message id="not_whole_in_list"><en>It must be a whole number. Correct that cell. To round a list, do it in a column of its own, and give that column.</en><zh>必须是整数，请改正这一格。要给整个列表取整，请在辅助列里算好，再传入那一列。</zh></message>
  <message id="not_a_chance"><en>A chance is from 0 to 1, and total does not scale this one. Write 90% or 0.9, not 90.</en><zh>概率应在 0 到 1 之间，且此参数不按 total 换算。请写 90% 或 0.9，不要写 90。</zh></message>
  <message id="share_under_total"><en>A percentage or a fraction is already a chance, but total says that rates are out of {0}. Write it out of {0}, or leave total off.</en><zh>百分数或分数本身就是概率，但 total 表示掉率以 {0} 为满值。请按满值 {0} 填写，或省略 total。</zh></message>

  <message id="bare_list"><en>It must be a range or an array, not one number. Arithmetic on a range, such as A1:A3/100, arrives as one number: give the range itself and use total, or work it out in a column of its own. For one item use DROP, for equally likely pieces PACK, and for a banner PITYCURVE.</en><zh>应为区域或数组，不能是单个数字。对区域做运算（如 A1:A3/100）只会传入一个数：请直接传入区域并用 total 指定满值，或者先在辅助列里算好。单件物品请用 DROP，等概率的套装请用 PACK，卡池请用 PITYCURVE。</zh></message>
  <message id="number_before_list"><en>It is one number, and a list follows it.</en><zh>这里是单个数字，列表却排在它后面。</zh></message>
  <message id="drop_the_first"><en>If these are the arguments of PROB or INV, drop the first: this function takes no tries or chance.</en><zh>如果这些参数是从 PROB 或 INV 照搬来的，请去掉第一个：此函数不需要次数或概率。</zh></message>
  <message id="missing_comma"><en>It is a list like the first, so a comma is missing: total comes second, and an empty total still needs its comma, as in (rates,,need). If these are totals to compare, give each a formula of its own.</en><zh>这里是一个和第一个列表等长的列表，多半是漏了一个逗号：total 紧跟在第一个列表之后，不填也要留下逗号，如 (rates,,need)。如果确实要比较几个满值，请为每个满值各写一个公式。</zh></message>
  <message id="not_a_list"><en>It has {0} rows and {1} columns. Select one row or one column.</en><zh>区域有 {0} 行 {1} 列。请只选一行或一列。</zh></message>
  <message id="not_square"><en>It has {0} {0|row|rows} and {1} {1|column|columns}. Select a square table, without its labels.</en><zh>区域有 {0} 行 {1} 列。请选取行列数相同的表，不要包含表头。</zh></message>
  <message id="no_numbers"><en>It holds no number. Select the cells that have the values.</en><zh>其中没有任何数字。请选取填有数值的单元格。</zh></message>
  <message id="inner_blank"><en>Each place in this list has a meaning, so a gap cannot be skipped. Fill it in, with 0 if that is meant.</en><zh>此列表的位置有含义，中间不能留空。请补上数值，是 0 就填 0。</zh></message>
  <message id="blank_not_allowed"><en>It may not be blank. Fill it in, with 0 if that is meant.</en><zh>此处不能留空。请补上数值，是 0 就填 0。</zh></message>
  <message id="unequal_length"><en>It has {0} {0|entry|entries}, but the first list has {1}. Select ranges of the same length, headers included, or give one number for all rows.</en><zh>它有 {0} 项，而第一个列表有 {1} 项。请选取等长的区域（表头也算在内），或只填一个数用于所有行。</zh></message>
  <message id="unequal_rows"><en>It has {0} rows, but the first list has {1} {1|entry|entries}. Give it a row for each entry, headers included; if it is laid out the other way, use TRANSPOSE.</en><zh>它有 {0} 行，而第一个列表有 {1} 项。每一项应对应一行（表头也算在内）；如果行列放反了，请用 TRANSPOSE 转置。</zh></message>
  <message id="label_says_none"><en>As a label, that would put these rows in one group. For no group, leave the cell blank or write 0; for a group, give it another name.</en><zh>把它当作标签，这几行就成了同一个掉落组。不分组请留空或填 0；确实是一组，请换一个名称。</zh></message>
  <message id="header_has_number"><en>It has a number beside it in another list, so it is a row, not a header. Put a number there, or leave the row out of every range.</en><zh>另一个列表在同一位置填了数字，所以这是数据行而不是表头。请填入数字，或在所有区域中去掉这一行。</zh></message>
  <message id="wanted_blank"><en>Another list asks for this row. Fill it in or, if the row is not wanted, clear the rest of it.</en><zh>另一个列表需要这一行。请补上数值；如果不需要这一行，请清空该行的其余内容。</zh></message>

  <message id="range_for_single"><en>This function takes one value here, not a range. Use a formula for each value.</en><zh>此函数在这里只接受单个值，不接受区域。请为每个值各写一个公式。</zh></message>
  <message id="shapes_differ"><en>Its range, {0} by {1}, does not fit the {2} by {3} of those before it. Use ranges of one shape, or a row against a column.</en><zh>它的区域是 {0} 行 {1} 列，与前面参数的 {2} 行 {3} 列对不上。请使用形状相同的区域，或一行配一列。</zh></message>
  <message id="table_too_large"><en>The what-if table would have {0} cells, and the most is {1}. Select smaller ranges.</en><zh>假设分析表将有 {0} 格，上限是 {1} 格。请选取小一些的区域。</zh></message>

  <message id="over_one"><en>That is more than 1, the most that a chance can be. If it is out of 100 or 10000, give that number as total.</en><zh>概率不能超过 1。如果填的是百分比或万分比，请把 total 设为 100 或 10000。</zh></message>
  <message id="sum_over_one"><en>The rates add up to {0}, which is more than 1. If they are out of 100 or 10000, give that number as total; if they are weights, give "sum"; otherwise lower them.</en><zh>各项合计为 {0}，超过了 1。如果填的是百分比或万分比，请把 total 设为 100 或 10000；如果是权重，请填 "sum"；否则请调低数值。</zh></message>
  <message id="over_total"><en>That is more than the total of {1}. Lower it, or correct total.</en><zh>它超过了满值 {1}。请调低数值，或修正 total。</zh></message>
  <message id="sum_over_total"><en>The rates add up to {0}, which is more than the total of {1}. Lower them or correct total, which is "sum" for weights.</en><zh>各项合计为 {0}，超过了满值 {1}。请调低数值，或修正 total（按权重计算时填 "sum"）。</zh></message>
  <message id="over_with_total_row"><en>The rates add up to {0}, which is more than the total of {1}, and this last entry is the sum of the others. If it is a total row, leave it out of the range. Otherwise lower the rates or correct total, which is "sum" for weights.</en><zh>各项合计为 {0}，超过了满值 {1}，而最后这一项恰好等于其余各项之和。如果它是合计行，请不要选入区域；否则请调低数值，或修正 total（按权重计算时填 "sum"）。</zh></message>
  <message id="weights_overflow"><en>The weights add up to more than a cell can hold. Divide them all by one number, in a column of their own.</en><zh>权重之和超出了单元格能表示的范围。请在辅助列里把它们除以同一个数，再传入那一列。</zh></message>
  <message id="over_with_date"><en>That is more than the total of {0}, and may be a date: typing 1/8 into a cell makes one. If so, enter =1/8 and format the cell as a number; otherwise correct total.</en><zh>它超过了满值 {0}，有可能是日期：在单元格里直接输入 1/8 会变成日期。如果是这样，请输入 =1/8，并把单元格格式改回数字；否则请修正 total。</zh></message>

  <message id="never"><en>The player may never be done, so there is no mean. Look for a rate of 0; PROB still gives the true chance.</en><zh>玩家有可能永远无法达成，所以没有期望值。请检查是否有概率为 0；PROB 仍可给出真实概率。</zh></message>
  <message id="unreachable"><en>That target cannot be reached under these rules. Ask for less.</en><zh>按这些规则达不到该目标。请降低目标。</zh></message>
  <message id="no_worst_case"><en>These rules guarantee nothing, so no number is enough for 100%. Ask for 99% or 99.9%.</en><zh>这些规则没有保底，多少次都不能保证 100%。请改问 99% 或 99.9%。</zh></message>
  <message id="out_of_range"><en>The answer is too large for a cell to hold exactly. Look for a rate that is far too small, or a count that is far too large.</en><zh>结果太大，单元格无法精确表示。请检查是否有概率过小或数量过大。</zh></message>
  <message id="fractional_cost"><en>PROB and INV need whole costs. Write the costs in their cells in a smaller currency, such as cents, or ask a model that has "unit", 1.</en><zh>PROB 和 INV 要求花费是整数。请把单元格里的花费换成更小的货币单位（如“分”），或改用模型并给出 "unit", 1。</zh></message>
  <message id="no_convergence"><en>The promised accuracy cannot be reached for these values, and no estimate is given. Try less extreme rates or counts.</en><zh>这组数值达不到承诺的精度，因此不给出估计值。请改用不那么极端的概率或数量。</zh></message>
  <message id="too_much_work"><en>This is past the limit of work for one formula. Use fewer rows, copies or runs, or split a what-if table.</en><zh>超出了单个公式的计算量上限。请减少行数、份数或模拟轮数，或拆分假设分析表。</zh></message>
  <message id="no_memory"><en>This is past the limit of memory for one formula. Use fewer rows or smaller counts.</en><zh>超出了单个公式的内存上限。请减少行数或数量。</zh></message>
  <message id="text_too_long"><en>The answer is longer than the {0} characters that a cell can hold. Use a smaller case.</en><zh>结果超过了单元格能容纳的 {0} 个字符。请缩小问题的规模。</zh></message>
  <message id="one_run"><en>One run has no standard error. Simulate two or more.</en><zh>只模拟一轮没有标准误。请至少模拟两轮。</zh></message>

  <message id="set_none_wanted"><en>No row is wanted. Give at least one row a need of 1 or more, or leave need off.</en><zh>没有任何一行是需要的。请至少给一行填 1 或更大的所需个数，或省略 need。</zh></message>
  <message id="set_any_too_many"><en>Only {0} {0|row is|rows are} wanted. Ask for no more than that, or leave any off for all of them.</en><zh>需要的物品只有 {0} 种。请不要超过这个数，或省略 any 表示全部集齐。</zh></message>
  <message id="set_never_drops"><en>This row is wanted but never drops, so the set is never done. Give it a rate above 0, or a need of 0.</en><zh>这一行是需要的，却永远不会掉落，所以无法集齐。请填大于 0 的掉率，或把它的所需个数设为 0。</zh></message>
  <message id="set_goal_one"><en>Done when the {0} wanted row is finished.</en><zh>需要的 {0} 种物品凑够即达成。</zh></message>
  <message id="set_goal_all"><en>Done when all {0} wanted rows are finished.</en><zh>集齐需要的全部 {0} 种即达成。</zh></message>
  <message id="set_goal_any"><en>Done when any {1} of the {0} wanted rows {1|is|are} finished.</en><zh>在需要的 {0} 种中集齐任意 {1} 种即达成。</zh></message>
  <message id="set_unwanted"><en>{0} other {0|row is|rows are} not wanted.</en><zh>另有 {0} 种不需要。</zh></message>
  <message id="set_already_done"><en>The player already has enough.</en><zh>玩家已有的数量已经达成目标。</zh></message>
  <message id="set_finished"><en>{0} {0|row is|rows are} finished from the start.</en><zh>需要的物品中，有 {0} 种一开始就已凑够。</zh></message>
  <message id="set_copies_missing"><en>The unfinished rows lack {0} copies in all.</en><zh>未凑够的各行合计还差 {0} 个。</zh></message>
  <message id="set_rarest"><en>The rarest that is missing is entry {0}, at {1%}.</en><zh>所缺物品中最稀有的是第 {0} 项，掉率 {1%}。</zh></message>
  <message id="set_all_alike"><en>Each missing row drops at {0%}.</en><zh>所缺物品的掉率均为 {0%}。</zh></message>

  <message id="mean"><en>The mean is {0}.</en><zh>期望为 {0}。</zh></message>
  <message id="mean_and_worst"><en>The mean is {0}, and the worst case {1}.</en><zh>期望为 {0}，最坏情况为 {1}。</zh></message>
  <message id="note_no_curve"><en>Note: PROB and INV cannot answer at the mean.</en><zh>注意：PROB 和 INV 无法算到期望值处。</zh></message>
  <message id="note_curve_ends"><en>Note: PROB and INV reach their limit at about {0}.</en><zh>注意：PROB 和 INV 最多约能算到 {0}。</zh></message>
  <message id="note_inv_range"><en>Note: INV cannot give an answer past the limit of 2^53.</en><zh>注意：INV 的结果不能超过上限 2^53。</zh></message>
  <message id="note_sim_runs"><en>Note: SIM reaches its limit of work at about {0} {0|run|runs}.</en><zh>注意：SIM 约模拟 {0} 轮就会达到计算量上限。</zh></message>
  <message id="note_sim_few_runs"><en>Note: SIM reaches its limit of work within about {0} runs, and may not finish one.</en><zh>注意：SIM 约在 {0} 轮之内就会达到计算量上限，可能一轮也完成不了。</zh></message>
  <message id="note_header"><en>Skipped in {0} as a header: {1}</en><zh>参数 {0}中作为表头跳过的内容：{1}</zh></message>
  <message id="note_more_headers"><en>So was all above that.</en><zh>其上方的内容也一并跳过。</zh></message>
  <text id="quote_opens"><en>"</en><zh>“</zh></text>
  <text id="quote_closes"><en>"</en><zh>”</zh></text>
  <text id="bracket_opens"><en> (</en><zh>（</zh></text>
  <text id="bracket_closes"><en>)</en><zh>）</zh></text>
  <message id="list_comma"><en>,</en><zh>、</zh></message>
  <message id="full_stop"><en>.</en><zh>。</zh></message>
  <message id="note_blanks"><en>Skipped {0} blank {0|entry|entries} inside the list, the first at entry {1}.</en><zh>跳过了列表中间的 {0} 个空白项，最早的是第 {1} 项。</zh></message>
  <message id="note_leading_blanks"><en>Skipped {0} blank {0|entry|entries} before the first number, so the list starts at entry {1}.</en><zh>跳过了第一个数字之前的 {0} 个空白项，列表从第 {1} 项算起。</zh></message>
  <message id="note_trailing_blanks"><en>Skipped {0} blank {0|entry|entries} after the last number, so the list ends at entry {1}.</en><zh>跳过了最后一个数字之后的 {0} 个空白项，列表到第 {1} 项为止。</zh></message>
  <message id="note_share_among_weights"><en>Note: one entry of {0} ({1}) is a percentage or a fraction among weights above 1, where 20% weighs 0.2, not 20. Write them all alike.</en><zh>注意：参数 {0}中有一项（{1}）是百分数或分数，而其他权重大于 1；20% 的权重是 0.2，不是 20。请统一写法。</zh></message>
  <message id="note_total_row"><en>Note: the last entry of {0} ({1}) equals the sum of the others. If it is a total row, leave it out.</en><zh>注意：参数 {0}的最后一项（{1}）恰好等于其余各项之和。如果它是合计行，请不要选入。</zh></message>
  <message id="note_date"><en>Note: one entry of {0} ({1}) may be a date, since typing 1/8 into a cell makes one.</en><zh>注意：参数 {0}中有一项（{1}）可能是日期，在单元格里直接输入 1/8 会变成日期。</zh></message>
  <message id="note_id"><en>Note: one entry of {0} ({1}) looks like an id, not a weight. Select the weights alone; ODDSEVERY picks them from a row that repeats id, count and weight.</en><zh>注意：参数 {0}中有一项（{1}）像是物品 ID，而不是权重。请只选权重；如果一行里是 ID、数量、权重循环排列，可以用 ODDSEVERY 取出权重。</zh></message>
  <message id="note_small_rates"><en>Note: every rate is below 1, yet total is {0}. If they are already chances, leave total off.</en><zh>注意：所有概率都小于 1，而 total 是 {0}。如果它们本身就是概率，请省略 total。</zh></message>
  <message id="note_one_number"><en>Note: {0} is one number ({1}), which serves all rows.</en><zh>注意：参数 {0}只有一个数（{1}），已用于所有行。</zh></message>
</catalogue>
