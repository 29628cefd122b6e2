<?xml version="1.0" encoding="UTF-8"?>
<catalogue id="shard">
  <title><en>Duplicates buy what is missing</en><zh>碎片兑换：重复件换缺件</zh></title>
  <about>
    <en>
Each try gives row i with chance `rates`/`total`, or nothing, and the player wants one copy of each row. A
duplicate pays its `refund` in tokens, and every try pays `income`. The player starts with `held`, and is
done as soon as the tokens cover the `price` of all the rows still missing. T is the number of tries.

- Nothing is bought before the end. That is the best play, since a piece bought early might have dropped.
- A row with a `price` of 0 is unwanted. It is never missing, and its first copy pays no refund unless `have`
  says that it is owned. A table with no wanted row is `#NUM!`.
- Write a rate of 0 for a piece that is only sold. A blank rate beside a price is `#NUM!`, and a blank price
  beside a rate `#VALUE!`.
- Any `have` above 0 means owned. Put the tokens from earlier duplicates in `held`.
- Tokens are whole numbers. `total` may be left empty: `SHARDEXP(B2:B9,,1,3)`.
- There is a worst case, `SHARDINV(1,…)`, where there is `income`, or where every try gives a row with a
  refund.
    </en>
    <zh>
每次以 `rates`/`total` 的概率掉落第 i 行，或者什么都不掉；每行各要一件。重复件返还 `refund` 个碎片，每打一次另得 `income` 个。玩家开局持有 `held` 个，碎片一旦够按 `price` 兑换全部缺件即达成。T 是所需的次数。

- 碎片留到最后一起兑换。这是最优玩法，因为提前兑换的那件之后可能会掉落。
- `price` 为 0 的行是不需要的：它不算缺件，第一次掉落也不返还碎片，除非 `have` 表明已经拥有。所有行都不需要时返回 `#NUM!`。
- 只能兑换、不会掉落的件，掉率请填 0。有价格而掉率留空是 `#NUM!`，有掉率而价格留空是 `#VALUE!`。
- `have` 大于 0 即表示已拥有。之前的重复件换来的碎片请计入 `held`。
- 碎片数必须是整数。`total` 可以留空：`SHARDEXP(B2:B9,,1,3)`。
- 有 `income`，或每次必掉且每行都有返还时，就有最坏情况（相当于保底），即 `SHARDINV(1,…)`。
    </zh>
  </about>
  <method>
    <en>
Tokens less the price of what is missing never falls. A row's first copy raises it by the price, and each later one by the
refund. So with G(k) the gain of k drops, and B the binomial chance of k drops in n tries,

    PROB(n) = Σ B(k; n) P(G(k) ≥ total price − held − n × income).

Rows with one refund and price form a tier. Its drops split binomially among its rows, and the drops of all tiers among the
tiers, whose gains are then convolved in units of the tokens' greatest common divisor. One tier takes O(rows² × drops^1.5), and
each further one O(rows × drops^1.5 × total price / divisor).

Every term is positive. What is left out is bounded (by Bernstein's inequality, among others), and a small chance is worked out
again with a finer bound, down to 1e-300. G does not depend on the tries, `held` or `income`, so a table over those shares it.
EXP and SD sum the tails. A table that earns no tokens is answered as a COUPON, where it is one.
    </en>
    <zh>
“碎片数减去缺件总价”只增不减：一行的第一件使它增加兑换价格，之后每件使它增加返还数。记 G(k) 为 k 次掉落的总收益，B 为 n 次中恰有 k 次掉落的二项概率，则

    PROB(n) = Σ B(k; n) P(G(k) ≥ 总价 − held − n × income)

返还和价格都相同的行归为一档。掉落次数在各档之间、以及一档的各行之间都按二项分布拆分，再以碎片数的最大公约数为单位对各档的收益做卷积。一档的计算量是 O(行数² × 掉落次数^1.5)，每多一档增加 O(行数 × 掉落次数^1.5 × 总价 / 公约数)。

各项均为正。舍去的部分有上界（由 Bernstein 不等式等给出）；概率很小时会用更细的界重算，直到 1e-300。G 与次数、`held` 和 `income` 都无关，所以按这些参数列出的表可以共用它。EXP 和 SD 由尾概率累加得到。无法获得碎片、且等同于 COUPON 的表，按 COUPON 计算。
    </zh>
  </method>
  <limit functions="SHARD SHARDMODEL">
    <en>100 rows with one refund and price.</en>
    <zh>返还和价格统一时 100 行。</zh>
  </limit>
  <limit functions="SHARD SHARDMODEL">
    <en>30 rows with a refund and price for each rarity, up to 1,600 in steps of 5.</en>
    <zh>按稀有度分别设定返还和价格（不超过 1,600，且为 5 的倍数）时 30 行。</zh>
  </limit>
  <limit functions="SHARD SHARDMODEL">
    <en>145 rows in four rarities, where the rows of a rarity share a rate, a refund and a price (up to 1,600 in steps of 5).</en>
    <zh>分四种稀有度，同一稀有度的掉率、返还和价格都相同（不超过 1,600，且为 5 的倍数）时 145 行。</zh>
  </limit>
  <limit functions="SHARD SHARDMODEL">
    <en>With income and no refund: 104 rows at four prices of up to 500.</en>
    <zh>有每次赠送而没有返还时：104 行，四种价格，最高 500。</zh>
  </limit>
  <limit functions="SHARDSIM">
    <en>200 million drops over all its runs.</en>
    <zh>所有轮次合计两亿次掉落。</zh>
  </limit>

  <argument id="rates" shape="rows" type="rate">
    <en>The drop rate of each row; one try gives at most one. 0 for a piece that is only sold.</en>
    <zh name="掉率">每一行的掉率或权重，每次至多掉一件。只能兑换的件填 0。</zh>
  </argument>
  <argument id="total" type="total" default="1" zero="default" sum="yes">
    <en>What the rates are out of, such as 100 or 10000, or "sum" for weights. Leave it empty for chances.</en>
    <zh name="满值">掉率的满值，如 100 或 10000；按权重计算时填 "sum"。掉率本身是概率时留空。</zh>
  </argument>
  <argument id="refund" shape="companion" type="count">
    <en>The tokens that a duplicate pays: one for each row, or one number for all.</en>
    <zh name="重复返还">重复件返还的碎片数：每行一个，或一个数用于所有行。</zh>
  </argument>
  <argument id="price" shape="companion" type="count" blank="error" wants="yes">
    <en>The tokens that buy a missing row: one for each row, or one number for all. 0 for an unwanted row.</en>
    <zh name="兑换价格">兑换一件所需的碎片数：每行一个，或一个数用于所有行。不需要的行填 0。</zh>
  </argument>
  <argument id="have" shape="companion" type="count" default="0">
    <en>1 for each row that the player already owns. None if left off.</en>
    <zh name="已有个数" also="已有">已经拥有的行填 1。省略时为都没有。</zh>
  </argument>
  <argument id="held" type="count" default="0" changes="aim">
    <en>The tokens that the player starts with. 0 if left off.</en>
    <zh name="现有碎片">玩家开局持有的碎片数。省略时为 0。</zh>
  </argument>
  <argument id="income" type="count" default="0" changes="aim">
    <en>The tokens that every try pays, whatever drops. 0 if left off.</en>
    <zh name="每次赠送">每打一次固定获得的碎片数，与掉落无关。省略时为 0。</zh>
  </argument>

  <family name="SHARD" arguments="rates total refund price have held income">
    <what><en>number of tries to finish a set when duplicates buy missing pieces</en><zh>重复件可兑换缺件时集齐一套所需的次数</zh></what>
    <example question="EXP" formula="SHARDEXP({0.2,0.3,0.5},,1,3)" result="4.510418">
      <en>Three duplicates buy any piece. Without them the mean is 6.65.</en>
      <zh>三个重复件可换任意一件。不能兑换时期望是 6.65。</zh>
    </example>
    <example question="SD" formula="SHARDSD({0.5,0.5},,1,2)" result="0.5">
      <en>Half of all players take two tries, and the rest three.</en>
      <zh>一半玩家要两次，另一半要三次。</zh>
    </example>
    <example question="PROB" formula="SHARDPROB(25,{1000,800,600,500,300,200},10000,{1,1,2,2,5,5},{4,4,8,8,20,0},{1,0,0,0,0,0},3,1)" result="0.9754457682959784">
      <en>Three rarities. The first row is owned and the last unwanted; the player holds 3 tokens and earns 1 a try.</en>
      <zh>三种稀有度。第一行已有，最后一行不需要；现有 3 个碎片，每次另得 1 个。</zh>
    </example>
    <example question="INV" formula="SHARDINV(1,{0.2,0.3,0.5},,1,3)" result="7">
      <en>The worst case: one piece, then six duplicates.</en>
      <zh>最坏情况：先出一件，再连出六个重复件。</zh>
    </example>
    <example question="SIM" formula="SHARDSIM(10000,1,{0.2,0.3,0.5},,1,3)" result="{4.5087,0.008532274665708838}">
      <en>10,000 players, beside the exact mean of 4.51.</en>
      <zh>模拟一万名玩家，可与精确期望 4.51 对照。</zh>
    </example>
    <example question="INFO" formula="SHARDINFO({70,25,5,0},100,{5,20,100,0},{40,100,400,1600})">
      <en>Shows how the table and its tokens were read.</en>
      <zh>查看掉落表和碎片规则是怎样被理解的。</zh>
    </example>
  </family>

  <function name="SHARDMODEL" returns="model" names="rates total refund price have held income">
    <en>A model of a set whose duplicates buy what is missing, from names and values. Ask it with ODDSEXP, ODDSINV and the like.</en>
    <zh>把“重复件换碎片、碎片换缺件”的套装存成模型，再用 ODDSEXP、ODDSINV 等函数算集齐的次数。</zh>
    <example formula='ODDSEXP(SHARDMODEL("rates",{0.5,0.5},"refund",1,"price",1))' result='2'>
      <en>Two pieces, where a duplicate buys the other.</en><zh>两件物品，一个重复即可兑换另一件。</zh>
    </example>
  </function>

  <message id="table"><en>Each try gives {0|the|one of} {0} {0|row|rows} or, with a chance of {1%}, nothing.</en><zh>每次掉落 {0} 种中的一种，另有 {1%} 的概率什么都不掉。</zh></message>
  <message id="full_table"><en>Each try gives {0|the|one of} {0} {0|row|rows}.</en><zh>每次必定掉落 {0} 种中的一种。</zh></message>
  <message id="missing"><en>Of {0} wanted {0|row|rows}, {1} {1|is|are} missing, for {2} {2|token|tokens} in all.</en><zh>需要 {0} 件，还缺 {1} 件，全部兑换共需 {2} 个碎片。</zh></message>
  <message id="one_price"><en>Each costs {0} {0|token|tokens}.</en><zh>兑换一件需 {0} 个碎片。</zh></message>
  <message id="prices"><en>Each costs from {0} to {1} tokens.</en><zh>兑换一件需 {0} 到 {1} 个碎片。</zh></message>
  <message id="only_sold"><en>{0} of them never {0|drops|drop}, and must be bought.</en><zh>其中 {0} 件不会掉落，只能兑换。</zh></message>
  <message id="one_refund"><en>A duplicate pays {0}.</en><zh>重复件返还 {0} 个。</zh></message>
  <message id="refunds"><en>A duplicate pays from {0} to {1}.</en><zh>重复件返还 {0} 到 {1} 个。</zh></message>
  <message id="purse"><en>The player holds {0} {0|token|tokens}, and every try pays {1}.</en><zh>玩家现有 {0} 个碎片，每打一次另得 {1} 个。</zh></message>
  <message id="goal"><en>Done when the tokens cover all that is missing.</en><zh>碎片够兑换全部缺件即达成。</zh></message>
  <message id="already_done"><en>The tokens cover all that is missing, so the player is already done.</en><zh>碎片已够兑换全部缺件，一开始就已达成。</zh></message>
  <message id="none_wanted"><en>Every price is 0, so no row is wanted. Give a price to each row of the set.</en><zh>价格全为 0，没有任何需要的行。请给套装中的每一行填上价格。</zh></message>
  <message id="too_dear"><en>The missing rows cost 2^53 tokens or more. Count the tokens in a larger unit, in their own cells.</en><zh>缺件总价达到或超过了 2^53。请在单元格里改用更大的碎片单位。</zh></message>
  <message id="never"><en>The rows that never drop cost {0} {0|token|tokens}, but the player holds {1} and can earn no more. Give a rate, a refund or an income above 0.</en><zh>不会掉落的件共需 {0} 个碎片，而玩家只有 {1} 个，且无法再获得。请把掉率、返还或每次赠送设为大于 0。</zh></message>
  <message id="too_large"><en>This is past the limit of work or memory for one formula. Round the refunds and prices to a coarser step in their own cells, use fewer rows or runs, or split a what-if table.</en><zh>超出了单个公式的计算量或内存上限。请在单元格里把返还和价格取成更整的数，减少行数或模拟轮数，或拆分假设分析表。</zh></message>
</catalogue>
