<?xml version="1.0" encoding="UTF-8"?>
<catalogue id="hyper">
  <title><en>One draw as a 2×2 table</en><zh>一次抽牌的四格表</zh></title>
  <about>
    <en>
The hypergeometric distribution: how many wanted cards are in a hand drawn from a shuffled deck.

**For a question about cards, start with [DECKPROB](deck.md)**, which takes the cards seen, the deck and
the copies. The functions here take the four cells of a table, as Fisher's exact test does:

| | Wanted | Other |
|---|---|---|
| **Drawn** | `wanted_drawn` | `other_drawn` |
| **Left in the deck** | `wanted_left` | `other_left` |

**These are not HYPGEOM.DIST's four arguments.** The deck is the sum of all four. HYPGEOM.DIST's numbers
typed here give no error: they describe a different, larger deck. HYPERINFO says which deck was read.

| At least 3 of the 4 Strikes, in 5 cards from 7 | Answer |
|---|---|
| `HYPERATLEAST(3,2,1,1)` | 5/7 |
| `DECKPROB(5,7,4,3)` | 5/7 |

HYPERATLEAST and HYPERATMOST are Fisher's two one-sided tests. Both include the table itself, so their sum
is 1 plus HYPEREXACTLY. Ask for the tail that you want: subtracting the other from 1 loses a small chance.
[HYPERFRACTION](fractions.md) gives the same answers as fractions.
    </en>
    <zh>
超几何分布：从洗匀的牌库里抽一手牌，其中有几张目标牌。

**算抽牌概率，请先看 [DECKPROB](deck.md)**，它的参数就是抽牌数、牌库张数和投入张数。本页的函数和 Fisher 精确检验一样，参数是四格表的四个格子：

| | 目标牌 | 其他牌 |
|---|---|---|
| **抽到的** | `wanted_drawn` | `other_drawn` |
| **留在牌库的** | `wanted_left` | `other_left` |

**这不是 HYPGEOM.DIST 的四个参数。** 四个数相加才是牌库张数。照 HYPGEOM.DIST 的习惯填写不会报错，但算的是另一副更大的牌库。可以用 HYPERINFO 核对读到的牌库。

| 7 张牌里有 4 张打击，抽 5 张，至少抽到 3 张 | 结果 |
|---|---|
| `HYPERATLEAST(3,2,1,1)` | 5/7 |
| `DECKPROB(5,7,4,3)` | 5/7 |

HYPERATLEAST 和 HYPERATMOST 就是 Fisher 的两个单侧检验。两者都包含“恰好”的情形，所以它们的和等于 1 加 HYPEREXACTLY。需要哪一侧就直接算哪一侧：用 1 去减另一侧会丢掉很小的概率。要分数形式，请用 [HYPERFRACTION](fractions.md)。
    </zh>
  </about>
  <method>
    <en>
With a and b the wanted and other cards drawn, and c and d those left, P(a) = C(a+c, a) C(b+d, b) / C(a+b+c+d, a+b).
All arithmetic is double-double, about 31 digits, and is rounded once at the end. The tail that leads away
from the mean is summed, and the other is its complement.

- Up to 252 cards, each term is a product of tabled factorials.
- In a larger deck the first term is a falling product (hands of up to 24), or else in saddle-point
  form (Loader, 2000), in which nothing large cancels. Later terms follow from their ratios.
- Where more than about a thousand terms would matter, they lie on a smooth curve, and the sum is a
  32-point Gauss-Legendre integral with Euler and Maclaurin's corrections.

So the time is bounded whatever the deck, at about a microsecond, and nothing is allocated. The answer is
correctly rounded up to 131 cards, where every table has been checked, and otherwise within one unit in
the last place, down to 1e-300.
    </en>
    <zh>
设抽到的目标牌和其他牌各有 a、b 张，剩下的各有 c、d 张，则 P(a) = C(a+c, a) C(b+d, b) / C(a+b+c+d, a+b)。全程使用双倍双精度（约 31 位有效数字），只在最后舍入一次。远离均值的一侧直接求和，另一侧取补。

- 252 张以内，每一项都是查表所得阶乘的乘积。
- 更大的牌库，首项用下降阶乘（手牌不超过 24 张）或鞍点形式（Loader，2000）计算，不会出现大数相消；后续各项由相邻项之比递推。
- 需要累加约一千项以上时，各项落在一条光滑曲线上，改用 32 点 Gauss-Legendre 积分加 Euler-Maclaurin 修正。

因此不论牌库多大，耗时都在一微秒左右以内，也不分配内存。131 张以内的结果是正确舍入的（已逐表验证），其余情况误差不超过末位的一个单位，小到 1e-300 也是如此。
    </zh>
  </method>
  <limit functions="HYPEREXACTLY HYPERATLEAST HYPERATMOST HYPERINFO">
    <en>Any deck of up to 2^53 cards.</en>
    <zh>牌库不超过 2^53 张即可。</zh>
  </limit>

  <argument id="wanted_drawn" type="count">
    <en>Wanted cards in the hand.</en>
    <zh name="抽到的目标牌">手牌中目标牌的张数。</zh>
  </argument>
  <argument id="other_drawn" type="count">
    <en>Other cards in the hand: not the size of the hand.</en>
    <zh name="抽到的其他牌">手牌中其他牌的张数，不是手牌总数。</zh>
  </argument>
  <argument id="wanted_left" type="count">
    <en>Wanted cards left in the deck after the draw.</en>
    <zh name="剩余的目标牌">抽牌后留在牌库里的目标牌张数。</zh>
  </argument>
  <argument id="other_left" type="count">
    <en>Other cards left in the deck after the draw: not the size of the deck, which is the sum of all four counts.</en>
    <zh name="剩余的其他牌">抽牌后留在牌库里的其他牌张数，不是牌库总数；四个数相加才是牌库总数。</zh>
  </argument>

  <function name="HYPEREXACTLY" arguments="wanted_drawn other_drawn wanted_left other_left">
    <en>The chance of drawing exactly this many wanted cards. Takes the four cells of a 2×2 table, not HYPGEOM.DIST's arguments; DECKPROB takes a hand, a deck and copies.</en>
    <zh>恰好抽到这么多张目标牌的概率。参数是四格表的四个格子，与 HYPGEOM.DIST 不同；想直接填抽牌数、牌库和投入张数，请用 DECKPROB。</zh>
    <example formula="HYPEREXACTLY(1,6,3,50)" result="0.33628020958298727">
      <en>Exactly one of four copies, in seven cards from 60.</en>
      <zh>60 张的牌库投入 4 张，起手 7 张恰好有 1 张。</zh>
    </example>
  </function>
  <function name="HYPERATLEAST" arguments="wanted_drawn other_drawn wanted_left other_left">
    <en>The chance of drawing at least this many wanted cards. Takes the four cells of a 2×2 table, not HYPGEOM.DIST's arguments; DECKPROB takes a hand, a deck and copies.</en>
    <zh>至少抽到这么多张目标牌的概率。参数是四格表的四个格子，与 HYPGEOM.DIST 不同；想直接填抽牌数、牌库和投入张数，请用 DECKPROB。</zh>
    <example formula="HYPERATLEAST(3,2,1,1)" result="0.7142857142857143">
      <en>At least 3 of the 4 Strikes, in 5 cards from 7.</en>
      <zh>7 张牌里有 4 张打击，抽 5 张至少有 3 张。</zh>
    </example>
    <example formula="HYPERATLEAST(41,9,259,1291)" result="7.565148879228446e-23">
      <en>Fisher's test of 41 in 50 against 259 in 1,550.</en>
      <zh>Fisher 检验：50 中 41，对比 1,550 中 259。</zh>
    </example>
  </function>
  <function name="HYPERATMOST" arguments="wanted_drawn other_drawn wanted_left other_left">
    <en>The chance of drawing at most this many wanted cards. Takes the four cells of a 2×2 table, not HYPGEOM.DIST's arguments; DECKPROB takes a hand, a deck and copies.</en>
    <zh>至多抽到这么多张目标牌的概率。参数是四格表的四个格子，与 HYPGEOM.DIST 不同；想直接填抽牌数、牌库和投入张数，请用 DECKPROB。</zh>
    <example formula="HYPERATMOST(2,3,2,0)" result="0.2857142857142857">
      <en>At most 2 of the 4 Strikes, in 5 cards from 7.</en>
      <zh>7 张牌里有 4 张打击，抽 5 张至多有 2 张。</zh>
    </example>
  </function>
  <function name="HYPERINFO" arguments="wanted_drawn other_drawn wanted_left other_left" returns="sentence">
    <en>Says in words which deck and hand the four counts describe, with the three chances, or why they are an error.</en>
    <zh>用文字说明这四个数对应的牌库和手牌，并给出三种概率；出错时说明原因。</zh>
    <example formula="HYPERINFO(3,2,1,1)">
      <en>A deck of 7 with 4 wanted, of which 5 are drawn.</en>
      <zh>牌库 7 张，其中目标牌 4 张，抽 5 张。</zh>
    </example>
  </function>

  <message id="deck_too_large"><en>The four counts add up to more than {0} cards. Use a smaller deck.</en><zh>四个数之和超过了 {0} 张。请缩小牌库。</zh></message>
  <message id="table"><en>Deck of {0} with {1} wanted; draw {2}; the chance of exactly {3} wanted is {4%}.</en><zh>牌库 {0} 张，其中目标牌 {1} 张；抽 {2} 张；恰好抽到 {3} 张目标牌的概率是 {4%}。</zh></message>
  <message id="tails"><en>At least {0}: {1%}. At most {0}: {2%}.</en><zh>至少 {0} 张：{1%}。至多 {0} 张：{2%}。</zh></message>
  <message id="note_order"><en>Note: the deck is the sum of the four counts. If these are HYPGEOM.DIST's arguments, for a deck of {0}, use DECKPROB instead.</en><zh>注意：四个数相加才是牌库张数。如果填的是 HYPGEOM.DIST 的参数（牌库 {0} 张），请改用 DECKPROB。</zh></message>
</catalogue>
