<?xml version="1.0" encoding="UTF-8"?>
<!-- The reference pages' own words, for tools/catalogue/write_docs.c. -->
<catalogue id="manual">
  <text id="language"><en>English</en><zh>简体中文</zh></text>
  <text id="manual"><en>Manual</en><zh>使用手册</zh></text>
  <text id="reference"><en>Function reference</en><zh>函数参考</zh></text>
  <text id="functions"><en>Functions</en><zh>函数</zh></text>
  <text id="arguments"><en>Arguments</en><zh>参数</zh></text>
  <text id="examples"><en>Examples</en><zh>示例</zh></text>
  <text id="method"><en>Method</en><zh>算法</zh></text>
  <text id="limits"><en>Limits</en><zh>上限</zh></text>

  <text id="topic_head"><en>| Topic | Functions |</en><zh>| 主题 | 函数 |</zh></text>
  <text id="function_head"><en>| Function | Answer |</en><zh>| 函数 | 结果 |</zh></text>
  <text id="argument_head"><en>| Argument | Takes | Left off | Meaning |</en><zh>| 参数 | 填什么 | 省略时 | 含义 |</zh></text>
  <text id="example_head"><en>| Case | Formula | Result |</en><zh>| 场景 | 公式 | 结果 |</zh></text>
  <text id="limit_head"><en>| Functions | Limit |</en><zh>| 函数 | 上限 |</zh></text>

  <text id="takes_one"><en>one value</en><zh>单个值</zh></text>
  <text id="takes_rows"><en>a list</en><zh>列表</zh></text>
  <text id="takes_steps"><en>a list in order</en><zh>有先后顺序的列表</zh></text>
  <text id="takes_square"><en>a square table</en><zh>方阵</zh></text>
  <text id="takes_companion"><en>a list in line with the first, or one value</en><zh>配套列表，或单个值</zh></text>
  <text id="takes_companion_table"><en>a table in line with the first list, or one value</en><zh>与第一个列表逐行对应的表，或单个值</zh></text>
  <text id="takes_list"><en>a list, or one value</en><zh>列表或单个值</zh></text>
  <text id="takes_list_or_table"><en>a list, a table, or one value</en><zh>列表、表或单个值</zh></text>
  <text id="takes_cells"><en>cells</en><zh>单元格区域</zh></text>
  <text id="or_sum"><en>, or `"sum"`</en><zh>，或 `"sum"`</zh></text>
  <text id="required"><en>required</en><zh>必填</zh></text>
  <text id="optional"><en>optional</en><zh>可省略</zh></text>
  <text id="no_bound"><en>no bound</en><zh>不设上限</zh></text>
  <text id="some_text"><en>text</en><zh>一段文字</zh></text>
  <text id="text_with"><en>text with </en><zh>一段文字，含 </zh></text>
  <text id="every_function"><en>Every function</en><zh>所有函数</zh></text>
  <text id="comma"><en>, </en><zh>、</zh></text>
  <text id="full_stop"><en>.</en><zh>。</zh></text>

  <!-- Each pair stands round a list of names. -->
  <text id="variant_opens"><en> In </en><zh>在 </zh></text>
  <text id="variant_closes"><en>: </en><zh> 中：</zh></text>
  <text id="names_open"><en>It takes these [names](models.md), in English or Chinese: </en><zh>可用的[名称](models.md)如下，写中文名也可以：</zh></text>
  <text id="either_opens"><en> At least one of these is required: </en><zh>这两个至少要填一个：</zh></text>
  <text id="zero_opens"><en>A blank cell arrives as 0, so these take a 0 as left off: </en><zh>空白单元格传进来是 0，所以这些参数填 0 等于省略：</zh></text>

  <text id="limits_opening"><en>Each row is a size that is answered. What cannot be answered is `#NUM!`, never an estimate. The [shared limits](README.md#limits) hold too.</en><zh>每一行都是算得出来的规模；算不了的返回 `#NUM!`，绝不给估计值。另见[所有函数共同的上限](README.md#上限)。</zh></text>
</catalogue>
