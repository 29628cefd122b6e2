<?xml version="1.0" encoding="UTF-8"?>
<catalogue id="merge">
  <title><en>Merging: several pieces make one</en><zh>合成：多个低级换一个高级</zh></title>
  <about>
    <en>
Gems, cards and pets are often made by synthesis: several pieces of one level make one of the next, and the attempt may fail.
`success` has an entry for each step. An attempt takes `inputs` pieces and the `fee`, and a failure gives `kept` of them back.
T is the total paid for one piece of the last level, where a piece of the lowest costs `price`. With the defaults it is the
number of lowest pieces used. PROB and INV need a whole `price` and whole fees.
    </en>
    <zh>
宝石、卡牌、宠物常靠合成获得：几个同级材料合成一个高一级的，而且可能失败。`success` 的每一项对应一级合成。每次合成消耗 `inputs` 个材料和手续费 `fee`，失败时退还其中 `kept` 个。T 是得到一个最高级成品的总花费，最低级材料每个 `price`；都用默认值时，T 就是最低级材料的用量。PROB 和 INV 要求 `price` 和 `fee` 是整数。
    </zh>
  </about>
  <method>
    <en>
A piece takes K attempts, where K is geometric. Its cost is that of `kept` pieces, plus K times that of `inputs` − `kept` pieces
and the fee. Each level is therefore an `ODDSSUM` of two `ODDSEACH`, and is worked out [as those are](models.md).
    </en>
    <zh>
合成一个成品需要 K 次，K 服从几何分布。它的花费等于 `kept` 个材料，加上 K 份“`inputs` − `kept` 个材料和手续费”。所以每一级都是两个 `ODDSEACH` 的 `ODDSSUM`，算法见[模型](models.md)。
    </zh>
  </method>
  <limit functions="MERGEMODEL">
    <en>100 levels.</en>
    <zh>100 级。</zh>
  </limit>
  <limit functions="MERGEMODEL">
    <en>PROB and INV reach 5,000 times the common divisor of the price and the fees. EXP and SD have no such limit.</en>
    <zh>PROB 和 INV 可算到单价与手续费的最大公约数的 5,000 倍。EXP 和 SD 不受此限。</zh>
  </limit>

  <argument id="success" shape="steps" type="rate">
    <en>The chance that an attempt succeeds, for each level from the lowest.</en>
    <zh name="成功率">每一级合成的成功率，从最低级起。</zh>
  </argument>
  <argument id="total" type="total" default="1" zero="default">
    <en>What the chances are out of, such as 100 or 10000.</en>
    <zh name="满值">成功率的满值，如 100 或 10000。</zh>
  </argument>
  <argument id="inputs" shape="companion" type="count" least="1" blank="error">
    <en>The pieces that one attempt takes.</en>
    <zh name="材料数">每次合成消耗的材料个数。</zh>
  </argument>
  <argument id="kept" shape="companion" type="count" default="0">
    <en>The pieces that a failure gives back, fewer than inputs.</en>
    <zh name="失败返还数">失败时退还的材料个数，须小于 inputs。</zh>
  </argument>
  <argument id="fee" shape="companion" type="amount" default="0">
    <en>What an attempt costs beyond its pieces.</en>
    <zh name="手续费">每次合成在材料之外的花费。</zh>
  </argument>
  <argument id="price" type="amount" default="1">
    <en>What one piece of the lowest level costs.</en>
    <zh name="材料单价">最低级材料的单价。</zh>
  </argument>

  <function name="MERGEMODEL" returns="model" names="success total inputs kept fee price">
    <en>A model of synthesis, where several pieces make one of the next level. Ask it with ODDSEXP, ODDSINV and the like.</en>
    <zh>把合成规则（几个材料合一个高一级的）存成模型，再用 ODDSEXP、ODDSINV 等函数算花费。</zh>
    <example formula='ODDSEXP(MERGEMODEL("success",{0.5,0.5},"inputs",3))' result='36'>
      <en>Three make one, twice over, at 50%.</en><zh>三合一，合两级，成功率 50%。</zh>
    </example>
    <example formula='ODDSINV(90%,MERGEMODEL("success",{80,60,40},"total",100,"inputs",3,"kept",1,"fee",{0,5,20},"price",2))' result='536'>
      <en>What the unlucky one in ten pays, where a failure gives one back.</en><zh>失败退还一个时，90% 的玩家花费不超过多少。</zh>
    </example>
  </function>

  <message id="keeps_all"><en>A failure must give back fewer than the {0} {0|piece|pieces} that an attempt takes. Lower kept.</en><zh>失败退还的个数必须小于每次消耗的 {0} 个。请调低 kept。</zh></message>
  <message id="too_many_levels"><en>There may be {0} levels at most.</en><zh>最多 {0} 级。</zh></message>
  <message id="never"><en>This level never succeeds, so the last is never reached. Give it a chance above 0.</en><zh>这一级永远不会成功，所以合不出最高级。请填大于 0 的成功率。</zh></message>
  <message id="too_many_steps"><en>PROB and INV reach about 5,000 times the common divisor of price and the fees. Round them in their own cells to a larger common divisor, start from a higher level, or use ODDSEXP, ODDSSD or ODDSSIM.</en><zh>PROB 和 INV 约能算到 price 与各级手续费的最大公约数的 5,000 倍。请在单元格里把它们取成更整的数，或从更高的等级算起，或改用 ODDSEXP、ODDSSD、ODDSSIM。</zh></message>
  <message id="goal"><en>One piece is made through {0} {0|level|levels}, from pieces that cost {1} each.</en><zh>经过 {0} 级合成得到一个成品，最低级材料单价 {1}。</zh></message>
  <message id="level"><en>An attempt at level {0} takes {1} {1|piece|pieces} and a fee of {2}, and succeeds at {3%}; a failure gives {4} back.</en><zh>第 {0} 级每次消耗 {1} 个材料，手续费 {2}，成功率 {3%}，失败退还 {4} 个。</zh></message>
</catalogue>
