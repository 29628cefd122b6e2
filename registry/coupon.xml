<?xml version="1.0" encoding="UTF-8"?>
<catalogue id="coupon">
  <title><en>A set, one drop a roll</en><zh>集齐一套：每次至多掉一件</zh></title>
  <about>
    <en>
A roll gives at most one row of the table: row i with chance `rates`/`total`, and nothing with whatever is
left of the total. A row is finished when `have` plus its drops reach `need`. The player is done when `any`
of the wanted rows are finished, those finished from the start included. T is the number of tries, each
of `rolls` rolls.

- `total` is the scale of the config table, and is never guessed: leave it off for chances, and give 10000
  for rates out of 10000, or `"sum"` for weights.
- A boss that drops anything only one time in ten is `COUPONEXP(B2:B4,SUM(B2:B4)/10%)`.
- Give junk rows a `need` of 0. They keep their share of the rolls, and never count.
- A wanted row at rate 0 is not skipped: a set that needs it is never done.
- Where each row is rolled by itself, so that one kill can give several, use LOOT. The same three rates
  need 6.65 kills as one roll, and 6.24 as three.
    </en>
    <zh>
每回判定至多掉落表中的一行（圆桌判定）：第 i 行的概率是 `rates`/`total`，满值中剩下的部分是不掉落。某一行的已有个数 `have` 加上掉落数达到所需个数 `need`，该行即凑够。需要的各行中有 `any` 行凑够（包括一开始就凑够的），即为达成。T 是所需的次数，每次做 `rolls` 回判定。

- `total` 是配置表的满值，从不靠猜：填的是概率就省略，万分比填 10000，权重填 `"sum"`。
- 首领只有一成概率掉东西时，写 `COUPONEXP(B2:B4,SUM(B2:B4)/10%)`。
- 不需要的杂物，把 `need` 设为 0。它们照常占用概率，但不计入目标。
- 需要而掉率为 0 的行不会被跳过：缺了它就永远集不齐。
- 各行独立判定、一次可能掉好几件的，请用 LOOT。同样的三个掉率，圆桌判定要打 6.65 次，独立判定是 6.24 次。
    </zh>
  </about>
  <method>
    <en>
Rolls made at Poisson times leave the rows independent (Holst, 1986). With S(t) the chance of being unfinished at
time t, the rolls R have E R = ∫ S(t) dt and E R(R+1) = ∫ 2t S(t) dt, taken by the trapezoid rule in ln t. With
`rolls`, the moments are sums of tails, unless a bound proves that the last roll falls evenly within its try.

P(R > m) is m! times the coefficient of xᵐ in eˣ S(x) (Flajolet, Gardy and Thimonier, 1992), found by Cauchy's
integral at about twenty points. One integral gives the chance of every number of rows finished, so it serves a
whole table over `any`, `rolls` and the chance. In a far tail the circle passes through the saddle point
(Daniels, 1954), which keeps the digits down to 1e-300. Up to six rows and twelve rolls are summed outright in
double-double, so that typed rates give the digits that a pencil gives.

COUPONOWNED adds a binomial tail for each row. In COUPONORDER, row i comes after exactly j others with chance
∫ pᵢ exp(−pᵢt) P(j others have dropped by t) dt. SIM draws from an alias table (Walker, 1977), and skips the
wasted rolls once useful drops are rare.
    </en>
    <zh>
让判定发生在泊松时刻上，各行就相互独立（Holst，1986）。设时刻 t 尚未集齐的概率为 S(t)，则判定回数 R 满足 E R = ∫ S(t) dt，E R(R+1) = ∫ 2t S(t) dt，对 ln t 用梯形法求积。使用 `rolls` 时，期望和方差由尾概率求和得到；能证明最后一回判定在一次之内均匀分布时则不必求和。

P(R > m) 等于 eˣ S(x) 中 xᵐ 的系数乘以 m!（Flajolet、Gardy 与 Thimonier，1992），用约二十个点的柯西积分求得。一次积分同时给出凑够各种行数的概率，可供 `any`、`rolls` 和玩家比例的整张表共用。在远端尾部，圆周经过鞍点（Daniels，1954），概率小到 1e-300 也不丢有效数字。不超过六行、十二回判定时，用双倍双精度直接求和，结果与手算的每一位数字一致。

COUPONOWNED 把每一行的二项分布尾概率相加。COUPONORDER 中，第 i 行恰好排在 j 个其他行之后的概率是 ∫ pᵢ exp(−pᵢt) P(时刻 t 之前恰有 j 个其他行掉落) dt。SIM 用别名表抽样（Walker，1977），有用的掉落变得稀少后，直接跳过无用的判定。
    </zh>
  </method>
  <limit functions="COUPONEXP COUPONSD COUPONOWNED">
    <en>100,000 rows.</en>
    <zh>10 万行。</zh>
  </limit>
  <limit functions="COUPONPROB COUPONINV">
    <en>10,000 rows.</en>
    <zh>1 万行。</zh>
  </limit>
  <limit functions="COUPON COUPONMODEL">
    <en>With `rolls`: 1,000 rows.</en>
    <zh>使用 `rolls` 时 1000 行。</zh>
  </limit>
  <limit functions="COUPON COUPONMODEL">
    <en>A billion copies each of a few rows.</en>
    <zh>只有几行时，每行所需个数十亿。</zh>
  </limit>
  <limit functions="COUPONEXP COUPONSD">
    <en>With `rolls`: a million copies each of a few rows.</en>
    <zh>使用 `rolls` 且只有几行时，每行所需个数一百万。</zh>
  </limit>
  <limit functions="COUPONPROB">
    <en>A column of 1,000 results: 1,000 rows, or 10,000 of one copy each.</en>
    <zh>一列 1000 个结果：1000 行；每行只需一个时 1 万行。</zh>
  </limit>
  <limit functions="COUPONEXP COUPONSD">
    <en>A 21×21 table over `any` and `rolls`: 200 rows of up to ten copies.</en>
    <zh>`any` 与 `rolls` 的 21×21 表：200 行，每行至多十个。</zh>
  </limit>
  <limit functions="COUPONSIM">
    <en>50 million copies over all its runs.</en>
    <zh>所有轮次合计 5000 万个。</zh>
  </limit>
  <limit functions="COUPONORDER">
    <en>1,000 rows, and never more.</en>
    <zh>1000 行，不能再多。</zh>
  </limit>

  <argument id="rates" shape="rows" type="rate">
    <en>The drop rate of each row, as a row or a column. Headers and blanks are skipped.</en>
    <zh name="掉率">每种物品的掉率或权重，一行或一列。表头和空白会被跳过。</zh>
  </argument>
  <argument id="total" type="total" default="1" zero="default" sum="yes">
    <en>What the rates are out of, such as 100 or 10000, or "sum" for weights. Leave it off for chances.</en>
    <zh name="满值">掉率的满值，如 100 或 10000（万分比）；按权重计算时填 "sum"。掉率本身是概率时省略。</zh>
  </argument>
  <argument id="need" shape="companion" type="count" default="1" wants="yes">
    <en>The copies needed of each row, or one number for all. 0 marks a row that is not wanted. 1 if left off.</en>
    <zh name="所需个数" also="需求数">每种物品需要几个，也可只填一个数用于所有行。0 表示不需要。省略时为 1。</zh>
  </argument>
  <argument id="have" shape="companion" type="count" default="0">
    <en>The copies already owned of each row, or one number for all. 0 if left off.</en>
    <zh name="已有个数" also="已有数">每种物品已有几个，也可只填一个数用于所有行。省略时为 0。</zh>
  </argument>
  <argument id="any" type="count" default="none" zero="default">
    <en>How many of the wanted rows are enough, such as 4 for a four-piece bonus. All if left off.</en>
    <zh name="任意几种">集齐任意几种即可，如四件套效果填 4。省略时为全部。</zh>
  </argument>
  <argument id="rolls" type="count" default="1" zero="default">
    <en>How many rolls on the table one try makes. 1 if left off.</en>
    <zh name="判定次数">每打一次对这张表做几回判定。省略时为 1。</zh>
  </argument>
  <argument id="whole_tries" name="tries" type="count">
    <en>After how many tries. A range gives a whole curve.</en>
    <zh name="次数">打了多少次之后。传入区域可得到整条曲线。</zh>
  </argument>

  <family name="COUPON" arguments="rates total need have any rolls">
    <what><en>number of tries to collect a set</en><zh>集齐一套所需的次数</zh></what>
    <example question="EXP" formula="COUPONEXP({0.2,0.3,0.5})" result="6.654761904761905">
      <en>A boss drops one of three pieces, at 20%, 30% and 50%.</en>
      <zh>首领每次掉三件中的一件，掉率分别为 20%、30%、50%。</zh>
    </example>
    <example question="EXP" formula="COUPONEXP({1,1,1,1,1},&quot;sum&quot;,,,{1;2;3;4;5})" result="{1;2.25;3.9166666666666665;6.416666666666667;11.416666666666666}">
      <en>Five equal pieces, stage by stage: the last takes five tries by itself.</en>
      <zh>五件等概率的套装，逐阶段来看：单是最后一件就要五次。</zh>
    </example>
    <example question="SD" formula="COUPONSD({0.2,0.3,0.5})" result="4.009360504535455">
      <en>The spread round that mean of 6.65.</en>
      <zh>期望 6.65 次时的标准差。</zh>
    </example>
    <example question="PROB" formula="COUPONPROB(30,{1000,800,600,500,300,200},10000,{2,0,1,1,0,1},{1,5,0,0,0,0},3)" result="0.7836104302249204">
      <en>Any three of four wanted rows within 30 kills, from rates out of 10000.</en>
      <zh>万分比掉率，30 次内凑够所需四种中任意三种的概率。</zh>
    </example>
    <example question="INV" formula="COUPONINV({0.5,0.99},{0.2,0.3,0.5})" result="{5,21}">
      <en>The median player, and the unlucky one in a hundred.</en>
      <zh>覆盖 50% 和 99% 的玩家各需多少次。</zh>
    </example>
    <example question="SIM" formula="COUPONSIM(10000,1,{0.2,0.3,0.5})" result="{6.7058,0.03987560209406547}">
      <en>10,000 players, beside the exact mean of 6.6548.</en>
      <zh>模拟一万名玩家，可与精确期望 6.6548 对照。</zh>
    </example>
    <example question="INFO" formula="COUPONINFO({&quot;rate&quot;;2000;3000;4000},10000)">
      <en>Shows the header that was skipped, and the 10% that is nothing.</en>
      <zh>查看被跳过的表头，以及 10% 的不掉落概率。</zh>
    </example>
  </family>

  <function name="COUPONMODEL" returns="model" names="rates total need have any rolls">
    <en>A model of a set of which one roll gives at most one piece, from names and values. Ask it with ODDSEXP, ODDSINV and the like.</en>
    <zh>把每次至多掉一件的套装存成模型，再用 ODDSEXP、ODDSINV 等函数算集齐的次数。</zh>
    <example formula='ODDSEXP(COUPONMODEL("rates",{0.2,0.3,0.5}))' result='6.654761904761905'>
      <en>A three-piece boss.</en><zh>三件套首领。</zh>
    </example>
  </function>

  <function name="COUPONOWNED" arguments="whole_tries rates total need have any rolls">
    <en>The mean number of wanted rows that are finished after a number of tries.</en>
    <zh>打了给定次数之后，已凑够的物品种数的期望。</zh>
    <details>
      <en>Rows finished from the start count. The player does not stop at `any`, which is only checked.</en>
      <zh>一开始就凑够的行也计算在内。玩家不会在达到 `any` 时停手，该参数只做检查。</zh>
    </details>
    <example formula="COUPONOWNED(20,{1000,800,600,500,300,200},10000,{1,2,0,1,1,1})" result="2.7916794675687777">
      <en>Progress on five wanted rows after 20 kills.</en>
      <zh>打 20 次之后，所需五种的平均进度。</zh>
    </example>
  </function>

  <function name="COUPONORDER" arguments="rates total" returns="table">
    <en>A square table: row i, column j is the chance that item i is the j-th new piece. The last column shows the bottleneck.</en>
    <zh>返回方阵：第 i 行第 j 列是物品 i 成为第 j 件新物品的概率。最后一列显示最卡人的是哪一件。</zh>
    <details>
      <en>Headers and blank entries get no row. An item at rate 0 never drops, so its row is all 0.</en>
      <zh>表头和空白项不占行。掉率为 0 的物品永远不会掉落，其所在行全为 0。</zh>
    </details>
    <example formula="COUPONORDER({0.3,0.3,0.4})" result="{0.3,0.32857142857142857,0.37142857142857144;0.3,0.32857142857142857,0.37142857142857144;0.4,0.34285714285714286,0.2571428571428571}">
      <en>The commonest piece still comes last for a quarter of players.</en>
      <zh>即使是最常见的一件，也有四分之一的玩家最后才拿到。</zh>
    </example>
  </function>

  <message id="exactly_one"><en>Each roll gives {0|the|exactly one of} {0} {0|row|rows}.</en><zh>每回判定必定掉落 {0} 种中的一种。</zh></message>
  <message id="at_most_one"><en>Each roll gives {0|the|one of} {0} {0|row|rows}, or nothing with a chance of {1%}.</en><zh>每回判定掉落 {0} 种中的一种，或以 {1%} 的概率不掉落。</zh></message>
  <message id="rolls_a_try"><en>A try is {0} rolls.</en><zh>每打一次判定 {0} 回。</zh></message>
  <message id="order_too_long"><en>It has {0} rows, and the limit for this table is {1}. Use fewer rows.</en><zh>它有 {0} 行，而此表最多支持 {1} 行。请减少行数。</zh></message>
</catalogue>
