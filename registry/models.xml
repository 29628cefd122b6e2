<?xml version="1.0" encoding="UTF-8"?>
<catalogue id="models">
  <title><en>Models: questions and combinations</en><zh>模型：提问与组合</zh></title>
  <about>
    <en>
A **model** is a mechanic held in one cell. A constructor, such as `PITYMODEL`, makes it from names and values; the functions
on this page ask it questions, and combine it with others. T is the number of tries, or the total paid, until the player is done.

| | A | B | C |
|---|---|---|---|
| 1 | # level | success | down |
| 2 | 0 | 90 | 0 |
| 3 | 1 | 60 | 40 |
| 4 | 2 | 30 | 70 |

With `=UPGRADEMODEL(A1:C4,"total",100)` in E1, `=ODDSEXP(E1)` gives 12.47 attempts, and `=ODDSEXP(UPGRADEMODEL(E1,"to",2))` gives 3.52.

**Names** are in English or Chinese, in any order. Case, spaces and underscores do not matter. In a name's place may stand a
block of cells, or a model of the same family. A later value replaces an earlier one, so a model that starts from
another and sets one name fills down into a what-if table. A range given to a single number is `#VALUE!`, and so is a name that another makes meaningless.

**A block** starts at its first row that holds a name. Titles above it, with no number, are passed over. A name with no value
is left off, and a name twice is `#VALUE!`. A list that replaces one of a block's or a model's need not have the same header rows.

| A block is read | If | Then |
|---|---|---|
| by columns | it has one column, or a name stands in that row outside the first cell | Each name heads its list or its one value. Another column is passed over if its heading starts with `#`, or if it holds no number and its heading is not one letter from a name. A list that goes with the first must be filled for every row, not for the first alone |
| by rows | otherwise | A row is a name, its value or list, and perhaps a remark with no digit in it. A lone value serves all rows. A row with nothing beside its first cell is passed over |

**The value is text**: the call itself, with English names and with constants in place of cells. It is the same in every host
and language, and can be pasted as a value or into `lootodds`. Headers and blanks inside a list stay in it while there is room.

**A model that cannot be read is text too**: the error's name, then the cause. A question on it gives that error, `ODDSINFO`
gives the cause, and a constructor or a combination hands it on.

**The parts of a combination** are independent, and each starts afresh. A number is a sure amount, so a single blank cell,
which arrives as 0, is done at once. PROB and INV need whole amounts.
    </en>
    <zh>
**模型**是放在一个单元格里的机制。`PITYMODEL` 等构造函数用名称和值生成模型，本页的函数向模型提问，或把几个模型组合起来。T 是玩家达成目标所需的次数或总花费。

| | A | B | C |
|---|---|---|---|
| 1 | # 等级 | 成功率 | 掉级率 |
| 2 | 0 | 90 | 0 |
| 3 | 1 | 60 | 40 |
| 4 | 2 | 30 | 70 |

在 E1 中输入 `=UPGRADEMODEL(A1:C4,"满值",100)`，则 `=ODDSEXP(E1)` 返回 12.47 次，`=ODDSEXP(UPGRADEMODEL(E1,"目标等级",2))` 返回 3.52 次。

**名称**用中文或英文都行，顺序不限，大小写、空格和下划线不影响。名称的位置上也可以放一块区域，或同一机制的另一个模型。后给的值替换先给的，所以以某个模型为起点、只改一个名称，向下填充就是一张假设分析表。给单个数值的名称传入区域，或者某个名称因另一个名称而失去意义，都是 `#VALUE!`。

**区域**从第一个含有名称的行开始读，上方不含数字的标题会跳过。没有值的名称视为省略，同一名称出现两次是 `#VALUE!`。用来替换区域或模型中某个列表的新列表，表头行数不必与原来的相同。

| 读法 | 条件 | 规则 |
|---|---|---|
| 按列 | 区域只有一列，或该行第一格以外还有名称 | 每个名称下面是它的列表或单个值。其他的列，表头以 `#` 开头的会跳过；不含数字且表头与任何名称相差不止一个字的也会跳过。配套列表须逐行填写，不能只填第一行 |
| 按行 | 其余情况 | 每行依次是名称、它的值或列表，后面可以有不含数字的备注。只有一个值时用于所有行。第一格右边没有内容的行会跳过 |

**模型的值是一段文字**，就是这次调用本身：名称写成英文，单元格换成常量。它在任何软件、任何语言下都相同，可以粘贴为值，也可以交给 `lootodds`。只要放得下，列表里的表头和空白也会保留。

**读不了的模型也是一段文字**：先是错误名，然后是原因。向它提问得到该错误，`ODDSINFO` 给出原因，构造函数和组合函数则原样传下去。

**组合的各部分**相互独立，每次都从头开始。数字表示确定的量；单个空白单元格传进来是 0，也就是立即达成。PROB 和 INV 要求这些量是整数。
    </zh>
  </about>
  <method>
    <en>
A sum is a convolution (Feller 1968), of positive terms alone, so that both tails keep their relative accuracy:

    P(A + B ≤ n) = Σ P(A = k) P(B ≤ n − k)        P(A + B > n) = P(A > n) + Σ P(A = k) P(B > n − k)

`ODDSEACH` is the random sum Σ P(N = j) x^j, where x^j is the j-fold convolution of the inner model. That polynomial is evaluated
in O(√j) convolutions (Paterson and Stockmeyer 1973), and its moments are Wald's (1944). `ODDSALL` and `ODDSANY` multiply tails,
and their moments are sums of those. `ODDSPLAN` convolves the goals in turn, and drops what passes each budget. A combination's
PROB is within a relative 1e-10. Its SIM plays the parts, at costs that no `unit` has rounded.

Where each tail of a large set is dear, their log-odds are interpolated at Chebyshev's points, and checked between them to 2e-12.
Where the tail of `ODDSALL` is too long to add, its moments come from max(A, B) = A + B − min(A, B).
    </en>
    <zh>
求和用卷积（Feller 1968），只加正项，所以两侧尾概率都保持相对精度：

    P(A + B ≤ n) = Σ P(A = k) P(B ≤ n − k)        P(A + B > n) = P(A > n) + Σ P(A = k) P(B > n − k)

`ODDSEACH` 是随机和 Σ P(N = j) x^j，其中 x^j 是内层模型的 j 重卷积。这个多项式用 O(√j) 次卷积求值（Paterson 与 Stockmeyer 1973），期望和方差来自 Wald 等式（1944）。`ODDSALL` 和 `ODDSANY` 把尾概率相乘，再对其求和得到期望和方差。`ODDSPLAN` 依次卷积各个目标，并去掉超出预算的部分。组合的 PROB 相对误差在 1e-10 以内，SIM 则逐个模拟各部分，花费不按 `unit` 取整。

大型收集的尾概率逐点计算太慢时，在切比雪夫节点上对其对数几率插值，并在节点之间核对到 2e-12。`ODDSALL` 的尾部太长、无法逐项相加时，期望和方差由 max(A, B) = A + B − min(A, B) 求出。
    </zh>
  </method>
  <limit functions="ODDSEXP ODDSSD ODDSPROB ODDSINV ODDSSIM ODDSINFO ODDSMISS ODDSCOUNT ODDSSOLVE">
    <en>A model's text has 32,767 characters at most, which holds 3,000 numbers of 9 characters.</en>
    <zh>模型的文字最多 32,767 个字符，可容纳 3,000 个 9 位字符的数。</zh>
  </limit>
  <limit functions="ODDSSUM ODDSEACH ODDSALL ODDSANY">
    <en>Models nest 64 deep.</en>
    <zh>模型最多嵌套 64 层。</zh>
  </limit>
  <limit functions="ODDSSUM ODDSALL ODDSANY ODDSPLAN">
    <en>In a spreadsheet, a call takes 64 arguments, and so does a constructor.</en>
    <zh>在表格里，一次调用最多 64 个参数，构造函数也一样。</zh>
  </limit>
  <limit functions="ODDSSUM ODDSALL ODDSANY ODDSPLAN">
    <en>With up to six parts, PROB and INV reach 50,000 times the parts' common divisor.</en>
    <zh>不超过六个部分时，PROB 和 INV 可算到各部分最大公约数的 50,000 倍。</zh>
  </limit>
  <limit functions="ODDSALL ODDSANY">
    <en>EXP and SD reach a mean of 25,000 times the parts' common divisor, and less far where a part is a combination or a MERGE. There is no limit where every part is a DROP, COUPON, LOOT or PACK.</en>
    <zh>EXP 和 SD 可算到期望为各部分最大公约数的 25,000 倍，某部分是组合或 MERGE 时更低；各部分都是 DROP、COUPON、LOOT 或 PACK 时不受此限。</zh>
  </limit>
  <limit functions="ODDSEACH">
    <en>Of two models, PROB and INV reach 5,000 times the inner one's common divisor, and less far if that is nearly always 0. With a number, the limit is that of ODDSSUM or of the other part.</en>
    <zh>两个都是模型时，PROB 和 INV 可算到内层最大公约数的 5,000 倍，内层几乎总是 0 时更低。其中一个是数字时，上限同 ODDSSUM 或另一部分本身。</zh>
  </limit>

  <argument id="unknown" name="name" type="text">
    <en>The name whose value is to be found, such as "base". It must be one number in the model.</en>
    <zh name="名称">要反推的名称，如 "base"。它在模型中必须是单个数值。</zh>
  </argument>
  <argument id="low" type="amount" least="-1e300">
    <en>One end of the values to search.</en>
    <zh name="下限">搜索范围的一端。</zh>
  </argument>
  <argument id="high" type="amount" least="-1e300">
    <en>The other end. Exactly one of the two must meet the target.</en>
    <zh name="上限">搜索范围的另一端。两端必须恰有一端达标。</zh>
  </argument>
  <argument id="share" name="chance" type="chance" default="none">
    <en>The share of players who are to be done within tries. Left off, the mean is to be at most tries.</en>
    <zh name="概率">要求在 tries 之内达成的玩家比例。省略时，要求期望不超过 tries。</zh>
  </argument>
  <argument id="part" name="model" shape="raw" type="text">
    <en>A model, a number for a sure amount, or a range of them. Blanks in a range are skipped.</en>
    <zh name="模型">一个模型、表示确定量的数字，或放着它们的区域。区域中的空白会跳过。</zh>
  </argument>
  <argument id="outer" shape="raw" type="text">
    <en>A model or a whole number: how many times inner is paid.</en>
    <zh name="外层">模型或整数：内层要付出多少次。</zh>
  </argument>
  <argument id="inner" shape="raw" type="text">
    <en>A model or a number: what each try of outer costs.</en>
    <zh name="内层">模型或数字：外层每一次的花费。</zh>
  </argument>
  <argument id="budget" shape="raw" type="text">
    <en>All that may have been spent when the next goal is done, earlier goals included. That goal follows it.</en>
    <zh name="预算">到下一个目标达成为止累计可花的量，包括此前的目标。后面跟该目标的模型。</zh>
  </argument>

  <function name="ODDSEXP" arguments="model">
    <en>The mean tries, or total paid, of a model.</en>
    <zh>模型的期望次数或期望总花费。</zh>
    <example formula='ODDSEXP(COUPONMODEL("rates",{0.2,0.3,0.5}))' result='6.654761904761905'>
      <en>A three-piece boss.</en><zh>三件套首领。</zh>
    </example>
  </function>
  <function name="ODDSSD" arguments="model">
    <en>The standard deviation of a model's tries or total paid.</en>
    <zh>模型的次数或总花费的标准差。</zh>
    <example formula='ODDSSD(UPGRADEMODEL("success",{90,60,30},"total",100,"down",{0,40,70}))' result='10.354117187000831'>
      <en>Three upgrade levels.</en><zh>强化三级。</zh>
    </example>
  </function>
  <function name="ODDSPROB" arguments="tries model">
    <en>The chance that a model is done within so many tries, or a budget.</en>
    <zh>模型在给定次数或预算之内达成的概率。</zh>
    <example formula='ODDSPROB(2,DROPMODEL("rate",10%))' result='0.19'>
      <en>Two tries at 10%.</en><zh>掉率 10%，打两次。</zh>
    </example>
  </function>
  <function name="ODDSINV" arguments="chance model">
    <en>The tries, or the budget, that a given share of players needs for a model.</en>
    <zh>模型的分位数：多少次数或预算才够给定比例的玩家达成。</zh>
    <example formula='ODDSINV({0.5;0.9},COUPONMODEL("rates",{0.2,0.3,0.5}))' result='{5;12}'>
      <en>The median, and the unlucky one in ten.</en><zh>中位数，以及十人中最非的那位。</zh>
    </example>
  </function>
  <function name="ODDSSIM" arguments="runs seed model" returns="table">
    <en>Plays a model at random. Returns one row: the mean and its standard error.</en>
    <zh>随机模拟一个模型，返回一行：均值和标准误。</zh>
    <example formula='ODDSSIM(100,1,ODDSSUM(DROPMODEL("rate",100%),2))' result='{3,0}'>
      <en>A sure drop, and two more.</en><zh>必掉的物品，再加 2。</zh>
    </example>
  </function>
  <function name="ODDSINFO" arguments="model" returns="sentence">
    <en>Explains in words how a model was read, part by part, or why it gives an error.</en>
    <zh>用文字逐部分说明读到的模型，或它为何出错。</zh>
    <example formula='ODDSINFO(UPGRADEMODEL("success",{0.9,0.6},"destory",0.1))' result='~"destroy"'>
      <en>A misspelt name.</en><zh>名称拼错了。</zh>
    </example>
  </function>
  <function name="ODDSMISS" arguments="tries model">
    <en>The share of players who are still not done after so many tries: 1 − ODDSPROB, accurate however small.</en>
    <zh>给定次数之后仍未达成的玩家比例，即 1 − ODDSPROB，再小也准确。</zh>
    <example formula='ODDSMISS(300,COUPONMODEL("rates",{0.2,0.3,0.5}))' result='8.452712498170644e-30'>
      <en>No set after 300 kills.</en><zh>打了 300 次还没集齐。</zh>
    </example>
  </function>
  <function name="ODDSCOUNT" arguments="tries model">
    <en>The mean of what a budget buys: units, copies, rows finished or the highest level, whatever the model's goal.</en>
    <zh>给定预算平均能得到多少：个数、抽到的目标数、凑够的种数或最高等级，与模型设定的目标无关。</zh>
    <details>
      <en>
| Model | Counts |
|---|---|
| DROP | units |
| PITY | copies, from whole batches |
| COUPON, LOOT, PACK, BOX | wanted rows finished |
| UPGRADE | the highest level reached, up to `to` |

Any other model is `#VALUE!`.
      </en>
      <zh>
| 模型 | 统计的是 |
|---|---|
| DROP | 物品个数 |
| PITY | 抽到的目标个数，只算完整的连抽 |
| COUPON、LOOT、PACK、BOX | 已凑够的种数 |
| UPGRADE | 达到过的最高等级，不超过 `to` |

其他模型是 `#VALUE!`。
      </zh>
    </details>
    <example formula='ODDSCOUNT(5,COUPONMODEL("rates",{0.2,0.3,0.5}))' result='2.473'>
      <en>Different pieces from five kills.</en><zh>打 5 次能得到几种。</zh>
    </example>
  </function>
  <function name="ODDSSOLVE" arguments="model unknown low high tries share">
    <en>Designs backwards: the value of one name at which a model just meets a target for its mean, or for a share of players.</en>
    <zh>反推设计：某个名称取多少时，模型的期望或某个比例的玩家刚好达标。</zh>
    <details>
      <en>
A value meets the target if the mean is at most `tries` or, with `chance`, if PROB at `tries` reaches it. Never finishing does
not. Exactly one of `low` and `high` must meet it. The answer is the last value that still does: whole for a count or for tokens,
and otherwise within a relative 1e-9. It is whole too where the model takes no fraction: a cost under a `chance`, or a constant
that goes into a counter. Of several crossings it finds one. A combination cannot be solved.
      </en>
      <zh>
期望不超过 `tries` 即为达标；给了 `chance` 时，则要求 `tries` 处的 PROB 达到它。永远无法达成算作不达标。`low` 和 `high` 必须恰有一端达标。结果是仍然达标的最后一个值：个数和碎片数取整数，其余的相对误差在 1e-9 以内。模型不接受小数时也取整数，例如给了 `chance` 时的花费，或赋给计数器的常量。有多个交点时只找其中一个。组合不能反推。
      </zh>
    </details>
    <example formula='ODDSSOLVE(PITYMODEL("base",2%,"hard",50),"hard",10,200,30)' result='45'>
      <en>The furthest hard pity that keeps the mean at 30.</en><zh>期望不超过 30 抽时，硬保底最多能设到多少。</zh>
    </example>
  </function>
  <function name="ODDSSUM" repeated="part" returns="model">
    <en>A model of one goal after another on one budget: the total of its parts.</en>
    <zh>用同一份预算依次完成几个目标的模型：各部分之和。</zh>
    <example formula='ODDSINV(90%,ODDSSUM(PITYMODEL("base",0.6%,"soft",74,"step",6%,"hard",90,"featured",{0.5,1},"copies",3),PITYMODEL("base",0.7%,"soft",63,"step",7%,"featured",{0.375,1})))' result='474'>
      <en>Three copies and a weapon, for nine players in ten.</en><zh>三个角色加一把武器，90% 的玩家要多少抽。</zh>
    </example>
  </function>
  <function name="ODDSEACH" arguments="outer inner" returns="model">
    <en>A model of the total when each try of outer costs an inner: six gear slots, or gems for each pull.</en>
    <zh>外层的每一次都要付出一个内层时的总量模型，例如六件装备，或每抽的宝石数。</zh>
    <example formula='ODDSINV(99%,ODDSEACH(6,UPGRADEMODEL("success",{90,60,30},"total",100,"down",{0,40,70})))' result='148'>
      <en>Six gear slots to +3.</en><zh>六件装备都强化到 +3。</zh>
    </example>
    <example formula='ODDSINV(50%,ODDSEACH(PITYMODEL("base",0.7%,"soft",63,"step",7%,"featured",{0.375,1}),160))' result='12640'>
      <en>A weapon, at 160 gems a pull.</en><zh>一把武器，每抽 160 宝石。</zh>
    </example>
  </function>
  <function name="ODDSALL" repeated="part" returns="model">
    <en>A model of the last part to finish, when each try advances them all, as with weekly bosses.</en>
    <zh>每一次同时推进所有部分（如周常首领），全部达成才结束的模型。</zh>
    <example formula='ODDSEXP(ODDSALL(COUPONMODEL("rates",{0.2,0.3,0.5}),DROPMODEL("rate",0.25)))' result='7.516291915747623'>
      <en>A set from one boss, and a mount from another.</en><zh>一个首领的套装，加另一个首领的坐骑。</zh>
    </example>
  </function>
  <function name="ODDSANY" repeated="part" returns="model">
    <en>A model of the first part to finish, when each try advances them all.</en>
    <zh>每一次同时推进所有部分，任何一个达成即结束的模型。</zh>
    <example formula='ODDSEXP(ODDSANY(COUPONMODEL("rates",{0.2,0.3,0.5}),DROPMODEL("rate",0.25),10))' result='3.120005002108078'>
      <en>Either of the two, giving up after ten weeks.</en><zh>两者得其一，最多打十周。</zh>
    </example>
  </function>
  <function name="ODDSPLAN" repeated="budget part">
    <en>The chance that each goal, pursued in order, is done by the time its budget is spent. Budgets are running totals.</en>
    <zh>按顺序追求各个目标，每个都在各自的预算用完之前达成的概率。预算是累计值。</zh>
    <example formula='ODDSPLAN(330,PITYMODEL("base",0.6%,"soft",74,"step",6%,"hard",90,"featured",{0.5,1},"copies",3),450,PITYMODEL("base",0.7%,"soft",63,"step",7%,"featured",{0.375,1}))' result='0.7423656457235639'>
      <en>The character within 330 pulls, and the weapon too within 450.</en><zh>330 抽内抽到角色，累计 450 抽内再抽到武器。</zh>
    </example>
  </function>

  <message id="not_a_model"><en>This is not a model: {a}. Give a cell that holds a constructor, such as PITYMODEL, with its text whole.</en><zh>这不是模型：{a}。请引用写有 PITYMODEL 等构造函数的单元格，其文字须完整。</zh></message>
  <message id="not_its_family"><en>This function takes a model of its own family alone.</en><zh>此函数只接受它所属机制的模型。</zh></message>
  <message id="other_family"><en>This model is of another family: {a}. Start from one of the same family, or join the two with ODDSSUM.</en><zh>这是另一种机制的模型：{a}。请以同一机制的模型为起点，或用 ODDSSUM 把两者组合起来。</zh></message>
  <message id="too_deep"><en>Models are nested more than {0} deep. Give ODDSSUM a range of parts in place of a chain of sums.</en><zh>模型嵌套超过了 {0} 层。请把各部分放在一个区域里交给 ODDSSUM，不要层层相加。</zh></message>
  <message id="too_long"><en>The model's text would pass the {0} characters that a cell holds. Use fewer rows or parts; ODDSEACH repeats a part at no length.</en><zh>模型的文字会超过单元格能容纳的 {0} 个字符。请减少行数或部分；重复同一部分可用 ODDSEACH。</zh></message>
  <message id="unknown_name"><en>{B} has no name {a}. The nearest is {c}.</en><zh>{B} 没有名称{a}，最接近的是{c}。</zh></message>
  <message id="no_name"><en>{B} has no name {a}. Its names, such as {c}, are listed in the manual.</en><zh>{B} 没有名称{a}。手册里列出了{c}等全部名称。</zh></message>
  <message id="name_expected"><en>A name was expected where {a} stands. Give each value after its name, in quotation marks, and a list as one range.</en><zh>{a} 所在的位置应该是名称。每个值都要跟在加引号的名称后面，列表请作为一个区域传入。</zh></message>
  <message id="comma_missing"><en>A name, a block or a model stands in its place. Give it its value first or, to leave it off, keep its comma.</en><zh>它的位置上是一个名称、区域或模型。请先填它的值；要省略它，也须保留它的逗号。</zh></message>
  <message id="no_value"><en>No value follows this name. Give it one, or take the name out.</en><zh>这个名称后面没有值。请补上，或去掉该名称。</zh></message>
  <message id="range_for_single"><en>A model takes one value here, not several. For a what-if table, make a model for each value. A remark beside a value may hold no digit.</en><zh>模型在这里只接受单个值。要做假设分析表，请为每个值各建一个模型。写在值旁边的备注不能含数字。</zh></message>
  <message id="either"><en>Give {a} or {b}.</en><zh>请给出{a}或{b}。</zh></message>
  <message id="not_together"><en>{a} has no meaning beside {b}. Leave one of them off.</en><zh>有了{b}，{a}就没有意义。请去掉其中一个。</zh></message>
  <message id="not_without"><en>{a} has no meaning without {b}. Give both, or neither.</en><zh>没有{b}，{a}就没有意义。请两个都给，或都不给。</zh></message>
  <message id="check_block"><en>Check row {0}, column {1} of the block.</en><zh>请检查区域的第 {0} 行第 {1} 列。</zh></message>
  <message id="other_column"><en>To pass a column over, start its heading with #.</en><zh>要跳过某一列，请在它的表头前加 #。</zh></message>
  <message id="other_row"><en>If the row is not meant for the model, leave it out of the range.</en><zh>如果这一行与模型无关，请不要选入区域。</zh></message>
  <message id="read_by_rows"><en>This number stands under a name, but the block is read by rows, since its only heading that is a name is in the first column. Select that column alone, or put the value beside its name.</en><zh>这个数字在名称的下方，但表头中只有第一列是名称，所以区域按行读取。请只选这一列，或把值写在名称的右边。</zh></message>
  <message id="read_by_columns"><en>This number stands among headings: the block is read by columns, since this row holds a name outside its first cell. To read it by rows, give each name a row of its own, and select from the names' column to the values'.</en><zh>这个数字出现在表头里：这一行第一格以外还有名称，所以区域按列读取。要按行读取，请让每个名称各占一行，并且只选名称列到数值列。</zh></message>
  <message id="block_without_names"><en>A range in a name's place is a block of names and values, but this one holds no name. Select its labels too, or put a name before it.</en><zh>放在名称位置上的区域应含有名称和值，但这个区域里没有名称。请把标签一起选入，或在它前面写上名称。</zh></message>
  <message id="named_twice"><en>The block names it twice. Keep one.</en><zh>它在区域中出现了两次，请只保留一个。</zh></message>
  <message id="first_cell_alone"><en>Only the first cell of its column is filled. Fill every row, with 0 where that is meant, or name it outside the block to serve all rows.</en><zh>这一列只填了第一格。请逐行填写（是 0 就填 0）；如果所有行都用这个值，请在区域之外单独给出。</zh></message>
  <message id="no_count"><en>ODDSCOUNT takes a model of DROP, PITY, COUPON, LOOT, PACK, BOX or UPGRADE. For rules, use RULESMEAN.</en><zh>ODDSCOUNT 只接受 DROP、PITY、COUPON、LOOT、PACK、BOX 或 UPGRADE 的模型。规则表请用 RULESMEAN。</zh></message>
  <message id="solve_combination"><en>A combination has no names of its own. Solve one of its parts, or use Goal Seek on a cell that feeds it.</en><zh>组合本身没有名称。请对其中一个部分反推，或对它引用的单元格使用单变量求解。</zh></message>
  <message id="solve_no_constant"><en>The model declares no constant of that name. Give the name of one number in values that no rule sets.</en><zh>模型没有声明这个常量。请填 values 中未被任何规则改写的单个数值的名称。</zh></message>
  <message id="solve_not_one_number"><en>In this model that is not one number. Solve for a single value, or for a list that is given as one number.</en><zh>它在这个模型中不是单个数值。只能反推单个值，或用一个数代表所有行的列表。</zh></message>
  <message id="solve_at"><en>With {A} at {b}:</en><zh>{A} 取 {b} 时：</zh></message>
  <message id="solve_both"><en>Both {0} and {1} meet the target. Move one end until it does not.</en><zh>{0} 和 {1} 都达标。请把其中一端移到不达标处。</zh></message>
  <message id="solve_neither"><en>Neither {0} nor {1} meets the target. Widen the range, or ease the target.</en><zh>{0} 和 {1} 都不达标。请扩大范围，或放宽目标。</zh></message>
  <message id="no_parts"><en>Give at least one model or number.</en><zh>请至少给出一个模型或数字。</zh></message>
  <message id="one_part"><en>It takes one model or number, not a range. Join several with ODDSSUM first.</en><zh>这里只接受一个模型或数字，不接受区域。有多个时请先用 ODDSSUM 合并。</zh></message>
  <message id="negative_amount"><en>An amount must be 0 or more.</en><zh>数量不能小于 0。</zh></message>
  <message id="fractional_amount"><en>PROB and INV need whole amounts. Count in a smaller unit, such as cents.</en><zh>PROB 和 INV 要求数量是整数。请改用更小的单位，例如“分”。</zh></message>
  <message id="fractional_outer"><en>It is a number of times, so it must be whole, and so must any cost in it.</en><zh>它表示次数，必须是整数，其中的花费也必须是整数。</zh></message>
  <message id="too_many_steps"><en>This is past the limit of work. A combination reaches about 50,000 times its parts' common divisor, and ODDSEACH of two models 5,000. Round the costs in their own cells, give unit to a part that takes it, or use ODDSSIM.</en><zh>超出了计算量上限。组合约能算到各部分最大公约数的 50,000 倍，两个模型的 ODDSEACH 是 5,000 倍。请在单元格里把花费取成更整的数，或给支持 unit 的部分加上 unit，或改用 ODDSSIM。</zh></message>
  <message id="plan_pairs"><en>Give pairs: one budget, then one model.</en><zh>请成对给出：先是一个预算，再是一个模型。</zh></message>
  <message id="plan_falls"><en>Budget {0} is {1}, which is less than {2}. Budgets are running totals from 0: add each income to the budget before it.</en><zh>第 {0} 个预算是 {1}，小于 {2}。预算是从 0 起的累计值：请把每期收入加到前一个预算上。</zh></message>
  <message id="sum"><en>The total of {0} {0|part|parts}, one after another.</en><zh>依次完成 {0} 个部分，计总量。</zh></message>
  <message id="each"><en>Each try of the first part costs one of the second.</en><zh>前一部分的每一次都要付出一个后一部分。</zh></message>
  <message id="all"><en>Each try advances {0} {0|part|parts}, until all are done.</en><zh>每一次同时推进 {0} 个部分，全部达成才结束。</zh></message>
  <message id="any"><en>Each try advances {0} {0|part|parts}, until one is done.</en><zh>每一次同时推进 {0} 个部分，任何一个达成即结束。</zh></message>
  <message id="note_blank_is_zero"><en>Note: it is done at once. A single blank cell arrives as 0.</en><zh>注意：它一开始就已达成。单个空白单元格传进来是 0。</zh></message>
  <message id="part"><en>Part {A}:</en><zh>第 {A} 部分：</zh></message>
  <message id="sure_amount"><en>A sure {0}.</en><zh>确定的量 {0}。</zh></message>
  <message id="may_never_finish"><en>It may never finish.</en><zh>它有可能永远无法达成。</zh></message>
  <message id="more_parts"><en>{0} more {0|part follows|parts follow}.</en><zh>后面还有 {0} 个部分。</zh></message>
  <message id="all_together"><en>All together:</en><zh>合起来：</zh></message>
</catalogue>
