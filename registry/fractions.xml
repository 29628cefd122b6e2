<?xml version="1.0" encoding="UTF-8"?>
<catalogue id="fractions">
  <title><en>Exact fractions</en><zh>精确分数</zh></title>
  <about>
    <en>
For showing the working, or checking it: answers as text in lowest terms, such as `559/84`. A whole number has
no slash. The fraction is exact, or else the cell is `#NUM!`.
    </en>
    <zh>
用于展示或核对推导过程：以最简分数的文本给出结果，如 `559/84`；整数不带斜杠。结果要么完全精确，要么是 `#NUM!`。
    </zh>
  </about>
  <method>
    <en>
Both functions work in whole numbers of any length (Knuth, volume 2, 4.3.1). HYPERFRACTION counts hands:
Σ C(wanted, k) C(other, drawn − k) out of C(deck, drawn).

COUPONFRACTION finds each rate's fraction from the continued fraction of the interval that rounds to it, and
scales the rates to whole weights w. Inclusion and exclusion then needs no list of subsets: the signs of those
that weigh s add up to the coefficient of x^s in ∏(1 − x^w), and the mean is −total × Σ coefficient/s.
Where the weights have a small sum, the
coefficients follow from a recurrence, in O(sum × different weights) additions of long numbers. Otherwise the
product is multiplied out.
    </en>
    <zh>
两个函数都用任意长度的整数计算（Knuth 第二卷 4.3.1 节）。HYPERFRACTION 直接统计手牌的组合数：Σ C(目标牌数, k) C(其他牌数, 抽牌数 − k) 除以 C(牌库张数, 抽牌数)。

COUPONFRACTION 先对“舍入后等于该掉率”的区间做连分数展开，得到每个掉率的分数，再把掉率通分为整数权重 w。这样容斥时不必枚举子集：权重和为 s 的子集，其符号之和就是 ∏(1 − x^w) 中 x^s 的系数，期望是 −满值 × Σ 系数/s。权重总和较小时用递推求系数，需要 O(权重总和 × 不同权重的个数) 次大整数加法；否则直接展开乘积。
    </zh>
  </method>
  <limit functions="HYPERFRACTION">
    <en>Any draw from 50,000 cards.</en>
    <zh>5 万张的牌库，抽多少张都可以。</zh>
  </limit>
  <limit functions="HYPERFRACTION">
    <en>1,000 cards from a deck of any size.</en>
    <zh>抽 1000 张，牌库大小不限。</zh>
  </limit>
  <limit functions="COUPONFRACTION">
    <en>Whole weights that sum to 10,000.</en>
    <zh>整数权重的总和 1 万。</zh>
  </limit>
  <limit functions="COUPONFRACTION">
    <en>About eight rates with no small common denominator.</en>
    <zh>没有较小公分母的掉率约八个。</zh>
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
  <argument id="which" type="text" default="none" zero="default">
    <en>"atleast" (if left off), "atmost" or "exactly".</en>
    <zh name="类型">"atleast"（至少，省略时的默认值）、"atmost"（至多）或 "exactly"（恰好）。</zh>
  </argument>
  <argument id="rates" shape="rows" type="rate">
    <en>The drop rate of each row. A roll gives at most one row.</en>
    <zh name="掉率">每一行的掉率。每次至多掉落一行。</zh>
  </argument>
  <argument id="total" type="total" default="1" zero="default" sum="yes">
    <en>What the rates are out of, such as 100 or 10000, or "sum" for weights. Left off, they are chances.</en>
    <zh name="满值">掉率的满值，如 100 或 10000；按权重计算时填 "sum"。省略时掉率就是概率。</zh>
  </argument>

  <function name="HYPERFRACTION" arguments="wanted_drawn other_drawn wanted_left other_left which" returns="text">
    <en>HYPERATLEAST, HYPERATMOST or HYPEREXACTLY as an exact fraction. Takes the four cells of a 2×2 table, not HYPGEOM.DIST's arguments.</en>
    <zh>以精确分数给出 HYPERATLEAST、HYPERATMOST 或 HYPEREXACTLY。参数是四格表的四个格子，与 HYPGEOM.DIST 不同。</zh>
    <example formula="HYPERFRACTION(3,2,1,1)" result="&quot;5/7&quot;">
      <en>At least 3 of the 4 Strikes, in 5 cards from 7.</en>
      <zh>7 张牌里有 4 张打击，抽 5 张至少有 3 张。</zh>
    </example>
    <example formula="HYPERFRACTION(3,2,1,1,&quot;exactly&quot;)" result="&quot;4/7&quot;">
      <en>Exactly 3 of them.</en>
      <zh>恰好 3 张。</zh>
    </example>
  </function>
  <function name="COUPONFRACTION" arguments="rates total" returns="text">
    <en>The mean number of rolls to collect one of each row, as an exact fraction.</en>
    <zh>每行各集齐一件所需次数的期望，以精确分数给出。</zh>
    <details>
      <en>
Each rate, and the total, is read as the simplest fraction that rounds to it: 0.2 is 1/5, and `=1/3` is 1/3.
A whole number is itself, and a percentage is as typed: 0.7% is 7/1000.
A computed rate that is off in its last digit, as `=0.1+0.2` is, makes a long fraction:
round it, or give whole weights and a total.
      </en>
      <zh>
每个掉率和满值都按“舍入后等于它的最简单的分数”读取：0.2 是 1/5，`=1/3` 是 1/3，整数就是它本身，百分数按输入的样子读取（0.7% 是 7/1000）。算出来的掉率如果末位有误差（如 `=0.1+0.2`），会得到很长的分数：请先四舍五入，或改用整数权重加满值。
      </zh>
    </details>
    <example formula="COUPONFRACTION({0.2,0.3,0.5})" result="&quot;559/84&quot;">
      <en>A three-piece boss.</en>
      <zh>三件套首领。</zh>
    </example>
    <example formula="COUPONFRACTION({3,3,4},&quot;sum&quot;)" result="&quot;79/14&quot;">
      <en>Three pieces by weight.</en>
      <zh>按权重填写。</zh>
    </example>
  </function>

  <message id="too_long"><en>The fraction, or a step toward it, is longer than the {0} characters that a cell can hold. Use smaller whole numbers, or the function that gives a decimal.</en><zh>这个分数（或其中间结果）超过了单元格能容纳的 {0} 个字符。请改用较小的整数，或使用返回小数的函数。</zh></message>
  <message id="unknown_which"><en>It must be "atleast", "atmost" or "exactly".</en><zh>应为 "atleast"、"atmost" 或 "exactly"。</zh></message>
  <message id="never"><en>This row never drops, so the set is never done. Give it a rate, or leave the row out.</en><zh>这一行不会掉落，所以永远无法集齐。请填入掉率，或去掉这一行。</zh></message>
</catalogue>
