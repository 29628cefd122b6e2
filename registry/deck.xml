<?xml version="1.0" encoding="UTF-8"?>
<catalogue id="deck">
  <title><en>Cards: will I draw it?</en><zh>卡牌：能不能抽到</zh></title>
  <about>
    <en>
**Start with DECKPROB**: the cards seen, the size of the deck, and the copies of what you want.
`DECKPROB(7,60,4)` is the chance of at least one of four copies in seven cards from 60.

| Question | Formula |
|---|---|
| At least two of them? | `DECKPROB(7,60,4,2)` |
| Exactly one? None? | `DECKPROB(7,60,4,1,1)`, `DECKPROB(7,60,4,0,0)` |
| Both combo pieces, and two to four lands? | `DECKPROB(7,60,{4,4,24},{1,1,2},{"","",4})` |
| Turn by turn? | `DECKPROB({7;8;9;10},60,4)` |
| This combo or that one? | DECKANY |
| Dual lands, which count for either colour? | DECKCAST |
| How deep must I dig? How many should I play? | DECKINV, DECKCOPIES |
| With mulligans? | DECKMULL for a whole new hand, DECKSWAP for single cards |

`copies` lists groups of cards, and no card may be in two. `min` and `max` have an entry for each group, or
one number for all. A blank in `min` is 0, and a blank in `max` is no bound; but a reference to a single blank
cell arrives as 0. The groups share one hand, so multiplying their separate chances gives a wrong answer.

An impossible hand is 0 and a sure one 1. A min above its max, or more copies or cards seen than the deck
holds, is `#NUM!`. DECKINFO says what was read.

Coming from `HYPGEOM.DIST(k,seen,copies,deck,FALSE)`, write `DECKPROB(seen,deck,copies,k,k)`. The
[HYPER functions](hyper.md) also take four counts, but not those four.
    </en>
    <zh>
**从 DECKPROB 开始**：依次填抽牌数、牌库张数和目标牌的投入张数。`DECKPROB(7,60,4)` 就是 60 张的牌库投入 4 张、起手 7 张至少上手 1 张的概率。

| 问题 | 公式 |
|---|---|
| 至少 2 张？ | `DECKPROB(7,60,4,2)` |
| 恰好 1 张？一张都没有？ | `DECKPROB(7,60,4,1,1)`、`DECKPROB(7,60,4,0,0)` |
| 两个组件都上手，且有 2 到 4 张地？ | `DECKPROB(7,60,{4,4,24},{1,1,2},{"","",4})` |
| 逐回合看？ | `DECKPROB({7;8;9;10},60,4)` |
| 几套组合凑齐任意一套？ | DECKANY |
| 双色地这类可算作多组之一的牌？ | DECKCAST |
| 要抽多少张？该带几张？ | DECKINV、DECKCOPIES |
| 算上调度（换牌）？ | 整手重抽用 DECKMULL，单张替换用 DECKSWAP |

`copies` 列出各组牌的张数，一张牌只能属于一组。`min` 和 `max` 每组一项，也可以只填一个数用于所有组。`min` 中的空白是 0，`max` 中的空白是不设上限；但引用单个空白单元格时传入的是 0。各组共用同一手牌，把各自的概率相乘会得到错误的结果。

不可能的手牌为 0，必然的为 1。下限高于上限，或投入张数、抽牌数超过牌库张数时，返回 `#NUM!`。可以用 DECKINFO 核对读到的内容。

`HYPGEOM.DIST(k,seen,copies,deck,FALSE)` 对应 `DECKPROB(seen,deck,copies,k,k)`。[HYPER 系列函数](hyper.md)也有四个参数，但含义与它不同。
    </zh>
  </about>
  <method>
    <en>
No hand is listed. If each card were seen by itself with one chance, the groups' counts X would be independent binomials, and
given their total they are those of a hand (as Levin, 1981, has it for the multinomial):

    P(a hand of n is within bounds) = P(every X within bounds, ΣX = n) / P(ΣX = n).

That is a share of a convolution, taken a group at a time in O(groups × copies × seen). Every term is positive, so hits and
misses both keep their relative accuracy. A single group is a hypergeometric tail.

- DECKANY keeps a row of weights for each set of combos that is still possible.
- DECKCAST keeps one for each state of Hall's condition (1935): every set of colours must be made by at least as many cards
  as it has pips.
- DECKMULL and DECKSWAP convolve over two counts, the cards in the opening hand and those that come later.
  A tossed card is never one still needed, so in DECKSWAP it only wastes the draw that finds it.
- DECKINV and DECKCOPIES search by doubling and halving, and compare the smaller tail.
    </en>
    <zh>
不枚举手牌。假设每张牌都以同一概率独立地被抽到，各组的张数 X 就是相互独立的二项分布；给定总张数后，它们的分布与一手牌相同（仿 Levin 1981 年对多项分布的做法）：

    P(n 张手牌满足上下限) = P(各 X 满足上下限，且 ΣX = n) / P(ΣX = n)

这是卷积中的占比，逐组计算，复杂度为 O(组数 × 投入张数 × 抽牌数)。各项都是正数，成功与失败的概率都能保持相对精度。只有一组时直接用超几何分布的尾概率。

- DECKANY 为每个“仍有可能的组合集合”保留一行权重。
- DECKCAST 为 Hall 条件（1935）的每个状态保留一行权重：任取几种颜色，能产其中某色的牌数都不得少于这几色的费用之和。
- DECKMULL 和 DECKSWAP 对起手张数和后续张数做二维卷积。换掉的牌一定不是还缺的牌，所以在 DECKSWAP 中，再抽到它只是浪费一抽。
- DECKINV 和 DECKCOPIES 先倍增再二分，并比较较小的一侧尾概率。
    </zh>
  </method>
  <limit functions="DECKPROB DECKINV DECKCOPIES DECKINFO">
    <en>One group: a deck of 2^53 cards.</en>
    <zh>只有一组时：牌库 2^53 张。</zh>
  </limit>
  <limit functions="DECKPROB DECKINV DECKINFO">
    <en>A dozen groups in 100,000 cards, however many are seen.</en>
    <zh>100,000 张的牌库分 12 组，抽牌数不限。</zh>
  </limit>
  <limit functions="DECKPROB DECKINFO">
    <en>1,000 groups in 10,000 cards, however many are seen.</en>
    <zh>10,000 张的牌库分 1,000 组，抽牌数不限。</zh>
  </limit>
  <limit functions="DECKANY">
    <en>64 combos.</en>
    <zh>64 套组合。</zh>
  </limit>
  <limit functions="DECKANY">
    <en>8 groups and 20 combos in 250 cards, whatever their bounds.</en>
    <zh>250 张的牌库分 8 组、20 套组合，上下限不限。</zh>
  </limit>
  <limit functions="DECKCAST">
    <en>Five colours, 15 kinds of card and ten pips, in 250 cards.</en>
    <zh>250 张的牌库，五种颜色、15 类牌、十点费用。</zh>
  </limit>
  <limit functions="DECKCAST">
    <en>Six colours with pips.</en>
    <zh>有费用的颜色至多六种。</zh>
  </limit>
  <limit functions="DECKCAST">
    <en>1,000 pips.</en>
    <zh>费用合计至多 1,000 点。</zh>
  </limit>
  <limit functions="DECKMULL">
    <en>1,000 hands.</en>
    <zh>1,000 手。</zh>
  </limit>
  <limit functions="DECKSWAP">
    <en>A hand of 100 cards.</en>
    <zh>起手 100 张。</zh>
  </limit>
  <limit functions="DECKMULL DECKSWAP">
    <en>A dozen groups in 250 cards, with hands of 30 and any number of draws.</en>
    <zh>250 张的牌库分 12 组，起手 30 张，后续抽牌数不限。</zh>
  </limit>

  <argument id="chance" type="chance">
    <en>The chance to reach, such as 90%.</en>
    <zh name="概率">要达到的概率，如 90%。</zh>
  </argument>
  <argument id="seen" type="count">
    <en>How many cards are seen: the opening hand and all draws so far. A range gives a turn-by-turn table.</en>
    <zh name="抽牌数">一共看到多少张牌：起手加上之后抽到的。传入区域可得到逐回合的表。</zh>
  </argument>
  <argument id="draws" type="count">
    <en>How many cards are drawn after the opening hand is settled.</en>
    <zh name="后续抽牌数">起手确定之后再抽多少张。</zh>
  </argument>
  <argument id="deck" type="count">
    <en>How many cards the whole deck has.</en>
    <zh name="牌库张数">整副牌库的张数。</zh>
  </argument>
  <argument id="copies" shape="rows" type="count" bare="yes">
    <en>The copies of the wanted card, or a list with the size of each group. No card may be in two groups.</en>
    <zh name="投入张数">目标牌的张数，或列出每组牌的张数。一张牌只能属于一组。</zh>
  </argument>
  <argument id="min" shape="companion" type="count" default="1" wants="yes">
    <en>The fewest cards wanted from each group; 1 if left off. A blank in the list is 0.</en>
    <zh name="下限">每组至少要几张，省略时为 1。列表中的空白是 0。</zh>
  </argument>
  <argument id="needed" name="min" shape="companion" type="count" wants="yes">
    <en>The fewest cards wanted from each group, after the draws. A blank in the list is 0.</en>
    <zh name="下限">抽完牌后每组至少要几张。列表中的空白是 0。</zh>
  </argument>
  <argument id="one_min" name="min" type="count" default="1">
    <en>The fewest copies wanted among the cards seen; 1 if left off.</en>
    <zh name="下限">至少要抽到几张，省略时为 1。</zh>
  </argument>
  <argument id="max" shape="companion" type="count" default="inf" blank="inf">
    <en>The most cards allowed from each group. Left empty, or blank in the list: no bound.</en>
    <zh name="上限">每组至多几张。留空或列表中的空白表示不设上限。</zh>
  </argument>
  <argument id="combo_min" name="min" shape="companion-table" type="count" wants="yes">
    <en>The fewest cards that each combo needs: a row for each group and a column for each combo. A blank is 0.</en>
    <zh name="下限">每套组合至少需要的张数：每组一行，每套组合一列。空白是 0。</zh>
  </argument>
  <argument id="combo_max" name="max" shape="companion-table" type="count" default="inf" blank="inf">
    <en>The most cards that each combo allows, laid out as min is. A blank is no bound.</en>
    <zh name="上限">每套组合至多允许的张数，排列与下限相同。空白表示不设上限。</zh>
  </argument>
  <argument id="makes" shape="companion-table" type="count" wants="yes">
    <en>A row for each kind of card and a column for each colour: 1 where it gives that colour, else 0 or blank.</en>
    <zh name="产色表">每类牌一行，每种颜色一列：能产该色填 1，否则填 0 或留空。</zh>
  </argument>
  <argument id="pips" shape="raw" type="count">
    <en>The cost to pay in each colour, in the order of the columns of makes. A blank is 0.</en>
    <zh name="各色费用">每种颜色要支付的费用，顺序与产色表的各列一致。空白是 0。</zh>
  </argument>
  <argument id="hands" shape="list" type="count">
    <en>The cards dealt each time: {7,7,7} for two London mulligans, {7,6,5} for Paris.</en>
    <zh name="各次手牌数">每次发多少张：伦敦调度两次填 {7,7,7}，巴黎调度填 {7,6,5}。</zh>
  </argument>
  <argument id="keep_min" shape="companion" type="count" default="none" wants="yes">
    <en>The fewest cards of each group in a hand that is kept; min if left off. A blank in the list is 0.</en>
    <zh name="留牌下限">每组至少有几张才留下这手牌，省略时同下限。列表中的空白是 0。</zh>
  </argument>
  <argument id="keep_max" shape="companion" type="count" default="none" blank="inf">
    <en>The most cards of each group in a hand that is kept; max if left off. A blank in the list is no bound.</en>
    <zh name="留牌上限">每组至多有几张才留下这手牌，省略时同上限。列表中的空白表示不设上限。</zh>
  </argument>
  <argument id="hand" type="count">
    <en>The cards in the opening hand: in Hearthstone, 3 going first and 4 going second.</en>
    <zh name="起手张数">起手的张数：炉石传说先手 3 张，后手 4 张。</zh>
  </argument>

  <function name="DECKPROB" arguments="seen deck copies min max">
    <en>The chance of drawing the cards you want: at least one copy, or from min to max of each of several groups. Start here for any question about cards.</en>
    <zh>抽到想要的牌的概率：至少一张，或几组牌各自都在下限与上限之间。算抽牌概率请从这个函数开始。</zh>
    <example formula="DECKPROB(7,60,4)" result="0.3994996257446656">
      <en>At least one of four copies, in seven cards from 60.</en>
      <zh>60 张的牌库投入 4 张，起手 7 张至少有 1 张。</zh>
    </example>
    <example formula="DECKPROB(7,60,{4,4,24},{1,1,2},{&quot;&quot;,&quot;&quot;,4})" result="0.10456844222263029">
      <en>Both combo pieces, and two to four of 24 lands.</en>
      <zh>两个组件都上手，且 24 张地里有 2 到 4 张。</zh>
    </example>
  </function>
  <function name="DECKANY" arguments="seen deck copies combo_min combo_max">
    <en>The chance of drawing at least one of several combos, which may share cards. Min and max have a row for each group and a column for each combo.</en>
    <zh>几套组合中至少凑齐一套的概率，各套可以共用牌。下限和上限每组一行，每套组合一列。</zh>
    <details>
      <en>A combo that asks for nothing is always met, so leave empty columns out of the range.</en>
      <zh>没有任何要求的组合总是成立，所以不要把空列选入区域。</zh>
    </details>
    <example formula="DECKANY(5,40,{3;3;6},{1,0;1,0;0,2})" result="0.24579640369114053">
      <en>One each from the first two groups, or two from the third.</en>
      <zh>前两组各 1 张，或第三组 2 张。</zh>
    </example>
  </function>
  <function name="DECKCAST" arguments="seen deck copies makes pips">
    <en>The chance that the cards seen can pay a cost, where a card may give any of several colours, as a dual land does, but pays only one pip.</en>
    <zh>抽到的牌足以支付一笔费用的概率。一张牌可以产多种颜色（如双色地），但只能支付一点。</zh>
    <details>
      <en>
`pips` is a row or a column, and may have headers above it or a label before it. For a cost of any colour, add a column in which
every land has a 1. Whether the lands could all be played by that turn is not asked.
      </en>
      <zh>
`pips` 是一行或一列，上方可以有表头，前面可以有标签。任意颜色均可支付的费用，请另加一列，给每种地都填 1。不考虑这些地到该回合是否来得及全部使用。
      </zh>
    </details>
    <example formula="DECKCAST(10,60,{8;8;8},{1,0;0,1;1,1},{2,2})" result="0.5685794229851132">
      <en>Two pips of each colour, from eight lands of each and eight duals. Counting the duals twice would give 64.7%.</en>
      <zh>两色各两点费用；两种基本地和双色地各 8 张。把双色地重复计入两色会得到 64.7%。</zh>
    </example>
  </function>
  <function name="DECKINV" arguments="chance deck copies min">
    <en>The fewest cards to see for a given chance of holding the cards you want.</en>
    <zh>要以给定概率抽到想要的牌，至少需要抽多少张。</zh>
    <details>
      <en>A tie counts as reached. A chance of 0 gives 0, and a chance of 1 the worst case.</en>
      <zh>恰好相等算作达到。概率为 0 时结果是 0，为 1 时是最坏情况。</zh>
    </details>
    <example formula="DECKINV(0.9,60,{4,4})" result="31">
      <en>Both halves of a combo, nine games in ten.</en>
      <zh>十局里有九局能凑齐两个组件。</zh>
    </example>
  </function>
  <function name="DECKCOPIES" arguments="chance seen deck one_min">
    <en>The fewest copies to play for a given chance of drawing enough of them.</en>
    <zh>要以给定概率抽到足够的张数，牌库里至少需要投入几张。</zh>
    <example formula="DECKCOPIES(0.9,7,60)" result="16">
      <en>A one-drop in nine opening hands out of ten.</en>
      <zh>九成的起手都有一费牌。</zh>
    </example>
  </function>
  <function name="DECKMULL" arguments="draws deck copies needed max hands keep_min keep_max">
    <en>The chance of holding the cards you want after mulligans that redraw the whole hand, as in Magic, and then some draws.</en>
    <zh>经过整手重抽的调度（如万智牌）再抽若干张后，拿到想要的牌的概率。</zh>
    <details>
      <en>
Each hand is dealt from the whole deck. The first within `keep_min` and `keep_max` is kept, or else the last.
`min` and `max` then apply to that hand and the draws together. Cards put on the bottom are taken to be ones
that are not needed, and still count toward `max`.
      </en>
      <zh>
每一手都从整副牌库重新发。留下第一手满足 `keep_min` 和 `keep_max` 的牌，都不满足则留下最后一手。`min` 和 `max` 针对这手牌加上后续抽到的牌。置于牌库底的牌视为用不到的牌，但仍计入 `max`。
      </zh>
    </details>
    <example formula="DECKMULL(0,60,4,1,,{7,6,5,4,3,2,1})" result="0.8650441987235276">
      <en>Paris mulligans all the way down, for one card.</en>
      <zh>为了一张牌，按巴黎调度一直调到底。</zh>
    </example>
    <example formula="DECKMULL(3,60,{4,4,24},{1,1,3},,{7,7,7},{0,0,2},{7,7,4})" result="0.22871715115454194">
      <en>Keep two to four lands, with up to two London mulligans; the combo and three lands after three draws.</en>
      <zh>有 2 到 4 张地就留，最多伦敦调度两次；再抽 3 张后凑齐组合且有 3 张地。</zh>
    </example>
  </function>
  <function name="DECKSWAP" arguments="draws deck copies needed hand">
    <en>The chance of holding the cards you want after a mulligan that swaps single cards, as in Hearthstone, and then some draws.</en>
    <zh>经过单张替换的换牌（如炉石传说）再抽若干张后，拿到想要的牌的概率。</zh>
    <details>
      <en>
Up to `min` cards of each group are kept. The rest are replaced from the undealt cards and then shuffled back,
so a later draw may find them. It is `#NUM!` if the undealt cards could be too few to replace them.
      </en>
      <zh>
每组最多留下 `min` 张，其余的用未发出的牌替换，然后洗回牌库，之后仍可能抽到。未发出的牌有可能不够替换时，返回 `#NUM!`。
      </zh>
    </details>
    <example formula="DECKSWAP(1,30,2,1,3)" result="0.4125159642401022">
      <en>One of two copies on turn one, going first.</en>
      <zh>投入 2 张，先手第一回合至少拿到 1 张。</zh>
    </example>
  </function>
  <function name="DECKINFO" arguments="seen deck copies min max" returns="sentence">
    <en>Says in words which deck and hand DECKPROB reads from these arguments, or why they are an error.</en>
    <zh>用文字说明 DECKPROB 从这些参数读到的牌库和手牌要求；出错时说明原因。</zh>
    <example formula="DECKINFO(7,60,{4,24},{1,2},{4,4})">
      <en>Each group with its bounds, and the chance.</en>
      <zh>列出每组的张数、上下限以及概率。</zh>
    </example>
  </function>

  <message id="too_many_copies"><en>The copies come to {0}, which is more than the deck of {1}. Count each card in one group only, or correct deck.</en><zh>投入张数合计 {0}，超过了牌库的 {1} 张。每张牌只能计入一组，或请修正 deck。</zh></message>
  <message id="copies_with_total_row"><en>The copies come to {0}, which is more than the deck of {1}, and this last entry is the sum of the others. If it is a total row, leave it out of the range.</en><zh>投入张数合计 {0}，超过了牌库的 {1} 张，而最后这一项恰好等于其余各项之和。如果它是合计行，请不要选入区域。</zh></message>
  <message id="too_many_seen"><en>That is more than the deck of {0}. The cards seen come first, and then the size of the deck.</en><zh>超过了牌库的 {0} 张。请先填抽牌数，再填牌库张数。</zh></message>
  <message id="hand_too_large"><en>A hand of {0} and {1} {1|draw|draws} are more than the deck of {2}. Deal or draw fewer cards.</en><zh>起手 {0} 张再抽 {1} 张，超过了牌库的 {2} 张。请减少起手或抽牌数。</zh></message>
  <message id="max_below_min"><en>It is below its min of {0}. Raise it, or lower the min.</en><zh>它低于对应的下限 {0}。请调高上限，或调低下限。</zh></message>
  <message id="max_is_zero"><en>It is below its min of {0}. For none of these cards, make the min 0 too. For no bound, leave the argument empty: a single blank cell arrives as 0.</en><zh>它低于对应的下限 {0}。要算一张都没有，请把下限也设为 0；不设上限请把参数留空，引用单个空白单元格传入的是 0。</zh></message>
  <message id="combos_differ"><en>It has {0} {0|combo|combos}, but min has {1}. Select ranges of the same shape, or give one number for all.</en><zh>它有 {0} 套组合，而 min 有 {1} 套。请选取形状相同的区域，或只填一个数。</zh></message>
  <message id="too_many_combos"><en>It has {0} combos, and the limit is {1}. Merge cards that do the same job into one group.</en><zh>共有 {0} 套组合，上限是 {1} 套。请把作用相同的牌合并为一组。</zh></message>
  <message id="too_many_hands"><en>It has {0} hands, and the limit is {1}. List fewer.</en><zh>共有 {0} 手，上限是 {1} 手。请减少手数。</zh></message>
  <message id="too_few_copies"><en>That is fewer than its min of {0}, so no number of cards is enough. Add copies, or lower the min.</en><zh>它少于对应的下限 {0}，抽多少张都不够。请增加投入张数，或调低下限。</zh></message>
  <message id="too_few_seen"><en>That is fewer than the min of {0}, so no number of copies is enough. See more cards, or lower the min.</en><zh>它少于下限 {0}，投入多少张都不够。请增加抽牌数，或调低下限。</zh></message>
  <message id="too_few_undealt"><en>It leaves {0} undealt, which may be too few to replace the cards tossed. Deal at most half the deck.</en><zh>未发出的牌只剩 {0} 张，可能不够替换。起手请不要超过牌库的一半。</zh></message>

  <message id="draw"><en>Deck of {0}; see {1} {1|card|cards}.</en><zh>牌库 {0} 张，抽 {1} 张。</zh></message>
  <message id="group_free"><en>Group {0}: any number of its {1}.</en><zh>第 {0} 组共 {1} 张，张数不限。</zh></message>
  <message id="group_at_least"><en>Group {0}: at least {2} of its {1}.</en><zh>第 {0} 组共 {1} 张，至少要 {2} 张。</zh></message>
  <message id="group_at_most"><en>Group {0}: at most {3} of its {1}.</en><zh>第 {0} 组共 {1} 张，至多 {3} 张。</zh></message>
  <message id="group_exactly"><en>Group {0}: exactly {2} of its {1}.</en><zh>第 {0} 组共 {1} 张，恰好要 {2} 张。</zh></message>
  <message id="group_between"><en>Group {0}: {2} to {3} of its {1}.</en><zh>第 {0} 组共 {1} 张，要 {2} 到 {3} 张。</zh></message>
  <message id="more_groups"><en>{0} more {0|group follows|groups follow}.</en><zh>另有 {0} 组未列出。</zh></message>
  <message id="others"><en>{0} {0|card is|cards are} in no group.</en><zh>其他牌 {0} 张。</zh></message>
  <message id="result"><en>The chance is {0%}.</en><zh>概率为 {0%}。</zh></message>
  <message id="note_short_group"><en>Note: group {0} has fewer copies than its min.</en><zh>注意：第 {0} 组的投入张数少于它的下限。</zh></message>
  <message id="note_mins_too_high"><en>Note: the mins come to {0}, which is more than the cards seen.</en><zh>注意：各组下限合计 {0} 张，超过了抽牌数。</zh></message>
  <message id="note_maxes_too_low"><en>Note: the maxes leave room for only {0} of the cards seen.</en><zh>注意：按各组上限，最多只能容纳 {0} 张，少于抽牌数。</zh></message>
  <message id="pips_differ"><en>makes has {0} {0|column|columns}, so this needs as many cells, in one row or one column. Write 0 or a blank for a colour that is not needed.</en><zh>产色表有 {0} 列，这里也需要同样多的单元格，排成一行或一列。不需要的颜色请填 0 或留空。</zh></message>
  <message id="makes_too_much"><en>A card pays one pip. Write 1 where it gives the colour, and 0 or a blank elsewhere.</en><zh>一张牌只支付一点费用。能产该色请填 1，否则填 0 或留空。</zh></message>
  <message id="too_many_pips"><en>The limits are {0} colours with pips, and {1} pips in all. Ask for fewer.</en><zh>有费用的颜色至多 {0} 种，费用合计至多 {1} 点。请减少。</zh></message>
</catalogue>
