<?xml version="1.0" encoding="UTF-8"?>
<!-- The words of Calc's menu commands. Here {0}, {1}… may be names, cells or formulas too. -->
<catalogue id="check">
  <message id="explain_title"><en>LootOdds: explain this cell</en><zh>LootOdds：解释此单元格</zh></message>
  <message id="title"><en>LootOdds: check this workbook</en><zh>LootOdds：检查此工作簿</zh></message>
  <message id="manual_title"><en>LootOdds: manual</en><zh>LootOdds：使用手册</zh></message>
  <text id="manual_page"><en>/manual/index.html</en><zh>/manual/zh-CN/index.html</zh></text>
  <message id="no_manual"><en>The manual could not be opened. Open this file in a browser or, if it is missing, install LootOdds again: {0}</en><zh>无法打开使用手册。请用浏览器打开下面的文件；如果文件不存在，请重新安装 LootOdds：{0}</zh></message>
  <message id="failed"><en>Calc did not hand over the whole workbook, so nothing was checked. Finish editing the cell, or close other workbooks to free memory, and try again.</en><zh>没能从 Calc 读到完整的工作簿，因此没有完成检查。请先结束单元格编辑，或关闭其他工作簿以释放内存，然后重试。</zh></message>

  <!-- Small pieces. -->
  <message id="labelled"><en>{0}: {1}</en><zh>{0}：{1}</zh></message>
  <text id="comma"><en>, </en><zh>，</zh></text>
  <text id="given"><en>it was given </en><zh>收到的参数是 </zh></text>
  <text id="equals"><en> = </en><zh>= </zh></text>
  <message id="table"><en>{0} × {1} cells</en><zh>{0} 行 {1} 列的区域</zh></message>

  <!-- Explain this cell. -->
  <message id="no_formula"><en>{0} holds no formula. Select a cell that has one, and ask again.</en><zh>{0} 里没有公式。请选中有公式的单元格后再试。</zh></message>
  <message id="no_call"><en>It calls no LootOdds function.</en><zh>这个公式没有用到 LootOdds 的函数。</zh></message>
  <message id="no_call_made"><en>No LootOdds function was called for this value: a condition led past it, or one of its arguments is an error that the formula hides.</en><zh>算出这个值时并没有调用 LootOdds 的函数：要么条件判断绕过了它，要么它的某个参数是错误值，而错误被公式掩盖了。</zh></message>
  <message id="out_of_reach"><en>Its arguments are worked out in the formula, and Calc repeats that only for a cell that can be selected. Show its sheet, or take the protection off, and ask again.</en><zh>它的参数是在公式里算出来的，而 Calc 只能重算可以选中的单元格。请取消隐藏该工作表或撤销保护，然后再试。</zh></message>
  <message id="too_deep"><en>It is too large to follow, or uses a name that is defined by itself. Split it over several cells.</en><zh>公式太大，或者用到了引用自身的名称，无法分析。请把它拆到几个单元格里。</zh></message>
  <message id="shows"><en>It shows {0}.</en><zh>结果是 {0}。</zh></message>
  <message id="warning"><en>Beware. {0}</en><zh>注意：{0}</zh></message>

  <!-- Causes that our functions never see. -->
  <message id="padding"><en>The array formula covers more cells than its answer has, and Calc fills the rest so. The answer itself is sound.</en><zh>数组公式选的区域比结果大，多出来的格子由 Calc 这样填充。结果本身没有问题。</zh></message>
  <message id="passed_on"><en>It uses {0}, which shows {1}. Correct that cell first.</en><zh>它用到的 {0} 是 {1}。请先修正那个单元格。</zh></message>
  <message id="error_in_range"><en>One of its ranges includes {0}, which shows {1}, and Calc hands an add-in no range with an error in it. Correct that cell, or leave it out of the range.</en><zh>所选区域里的 {0} 是 {1}，而 Calc 不会把含有错误值的区域传给插件。请修正那个单元格，或者不要把它选入区域。</zh></message>
  <message id="error_in_some_range"><en>Calc refused an argument before LootOdds saw it. Look for a cell in error within its ranges, and for a range from another workbook.</en><zh>Calc 在调用 LootOdds 之前就拒绝了某个参数。请检查所选区域里有没有错误值，以及是否引用了其他工作簿的区域。</zh></message>
  <message id="error_beside"><en>No LootOdds call gave this error. It comes from the working of an argument, or from the rest of the formula. Put those parts in cells of their own to find it.</en><zh>这个错误不是 LootOdds 的函数给出的，而是出在某个参数的计算或公式的其他部分。请把这些部分分别放到单独的单元格里排查。</zh></message>
  <message id="not_ours"><en>It calls no LootOdds function, and the cells that it names do not show this error. The error arises in the formula itself.</en><zh>这个公式没有用到 LootOdds 的函数，它引用的单元格里也没有这个错误。错误出在公式本身。</zh></message>
  <message id="too_many"><en>It has too many arguments: {0} takes at most {1}. A list goes in one range or in braces, and a number has no comma in it.</en><zh>参数太多了：{0} 最多接受 {1} 个。列表要写成一个区域或放在花括号里，数字中间不能有逗号。</zh></message>
  <message id="elsewhere"><en>Calc cannot hand {0} to an add-in, since it is not one range on one sheet of this workbook. Bring its values into one range here, and use that.</en><zh>{0} 不是本工作簿某一张工作表上的单个区域，Calc 无法把它传给插件。请先把这些值引用到本工作簿的一个区域里，再使用该区域。</zh></message>
  <message id="enter_again"><en>The file spells {0} in a way that Calc did not recognise. Enter the formula again, with no path or prefix before the name.</en><zh>文件里 {0} 的写法 Calc 没有认出来。请去掉函数名前面的路径或前缀，重新输入一遍公式。</zh></message>
  <message id="misspelt"><en>There is no function {0}. The nearest of LootOdds' is {1}.</en><zh>没有名为 {0} 的函数。LootOdds 里最接近的是 {1}。</zh></message>
  <message id="no_such_function"><en>Calc knows no function {0}. Check its spelling, and that the add-in or version that has it is installed.</en><zh>Calc 不认识函数 {0}。请检查拼写，并确认已安装提供它的插件或版本。</zh></message>
  <message id="no_such_name"><en>{0} is no name of this workbook. If it is meant as text, put it in straight quotation marks.</en><zh>{0} 不是本工作簿里定义的名称。如果它是文本，请加上英文双引号。</zh></message>
  <message id="excel_only"><en>It uses Excel's @ or a spill reference such as G1#, which Calc lacks. Write the cell or the range itself.</en><zh>公式用了 Excel 的 @ 或 G1# 这样的溢出引用，Calc 不支持。请直接写出单元格或区域。</zh></message>
  <message id="lost"><en>It refers to cells that have been deleted. Select them again where it says #REF!.</en><zh>它引用的单元格已被删除。请在写着 #REF! 的地方重新选取。</zh></message>
  <message id="syntax"><en>Calc cannot read the formula. Look for a missing bracket, operator or argument, and for full-width punctuation.</en><zh>Calc 读不懂这个公式。请检查是否漏了括号、运算符或参数，或者用了全角标点。</zh></message>
  <message id="circular"><en>It depends on its own result. Leave its own cell, and those worked out from it, out of its ranges.</en><zh>公式引用了自己的结果。所选区域里不要包含它所在的单元格，以及由它算出的单元格。</zh></message>
  <message id="bad_inline_array"><en>Between braces Calc takes only plain numbers and text. Write 0.1 for 10% and 0.125 for 1/8, or put the values in cells.</en><zh>Calc 的花括号里只能写普通数字和文本。请把 10% 写成 0.1、1/8 写成 0.125，或者把数值放到单元格里。</zh></message>

  <!-- Traps. {0} is the function, and {1} its argument. -->
  <message id="cut"><en>{0} gets one value for {1}, not a list: outside an array formula, {2} takes only the cell in the formula's own row or column. Work it out in cells of its own and give that range, or enter the formula with Ctrl+Shift+Enter.</en><zh>{0} 的参数 {1}只收到一个值，而不是整个列表：不是数组公式时，{2} 只取与公式同行或同列的那一格。请先在辅助列里算好再传入该区域，或者按 Ctrl+Shift+Enter 输入公式。</zh></message>
  <message id="cut_in_name"><en>{0} gets one value for {1}, not a list: {3} works out {2} through a name, and outside an array formula that takes only the cell in the formula's own row or column. Work it out in cells of its own and give that range, or enter the formula with Ctrl+Shift+Enter.</en><zh>{0} 的参数 {1}只收到一个值，而不是整个列表：{3} 通过名称计算 {2}，不是数组公式时，它只取与公式同行或同列的那一格。请先在辅助列里算好再传入该区域，或者按 Ctrl+Shift+Enter 输入公式。</zh></message>
  <message id="cut_array"><en>{0} gets one value for {1}, not a list: outside an array formula, {2} takes only the first value of the table inside it. Enter the formula with Ctrl+Shift+Enter.</en><zh>{0} 的参数 {1}只收到一个值，而不是整个列表：不是数组公式时，{2} 只取其中数组的第一个值。请按 Ctrl+Shift+Enter 输入公式。</zh></message>
  <message id="spread"><en>{0} takes one value for {1}, but {2} holds several. Outside an array formula the cell shows the answer for the first, in whichever row it stands. Refer to this row's cell alone, or select a cell for each answer and enter the formula with Ctrl+Shift+Enter.</en><zh>{0} 的参数 {1}应是单个值，而 {2} 有多个值。不是数组公式时，无论公式在哪一行，显示的都是第一个值的结果。请只引用本行的那一格，或者选中放得下全部结果的区域，按 Ctrl+Shift+Enter 输入公式。</zh></message>
  <text id="hides_name"><en>The formula hides a #NAME?. </en><zh>公式掩盖了一个 #NAME? 错误。</zh></text>
  <message id="soft_past_hard"><en>In {0}, soft ({1}) is past hard ({2}), so the rate never rises before the sure pull. If the two are swapped, change them round; otherwise lower soft, or leave it off with step.</en><zh>{0} 的软保底 soft（{1}）晚于硬保底 hard（{2}），所以必出之前概率不会提升。如果是写反了，请对调；否则请调小 soft，或者把 soft 和 step 一起省略。</zh></message>
  <message id="soft_without_step"><en>{0} has soft ({1}) but no step, so the rate never rises. Give step, such as 6%, or leave soft off.</en><zh>{0} 填了软保底 soft（{1}），却没有递增概率 step，所以概率不会提升。请填写 step（如 6%），或者省略 soft。</zh></message>
  <message id="shadows"><en>The name {0} is spelled like the function {1}, and may hide it in Excel. Rename it, under Sheet > Named Ranges and Expressions.</en><zh>名称 {0} 与函数 {1} 同名，在 Excel 里可能使该函数失效。请在“工作表 > 命名的区域与表达式”里给它改名。</zh></message>
  <message id="whole_columns"><en>LootOdds formulas are given a whole column {0} times, here among others, and each costs Calc about 0.3 seconds. Select just the rows in use, or write A1:INDEX(A:A,COUNTA(A:A)) for a list with no gaps.</en><zh>包括这里在内，LootOdds 公式共 {0} 次引用了整列，每次要花 Calc 约 0.3 秒。请只选用到的行；列表中间没有空行时，也可以写成 A1:INDEX(A:A,COUNTA(A:A))。</zh></message>

  <!-- Check this workbook. -->
  <message id="all_well"><en>LootOdds formulas checked: {0}. None is in error or in a known trap.</en><zh>已检查 {0} 个 LootOdds 公式，没有发现错误或已知的陷阱。</zh></message>
  <message id="found"><en>LootOdds formulas checked: {0}. Findings: {1}.</en><zh>已检查 {0} 个 LootOdds 公式，发现 {1} 个问题。</zh></message>
  <message id="more_cells"><en>, and {0} more</en><zh>，以及另外 {0} 格</zh></message>
  <message id="more_findings"><en>Findings not shown: {0}. Correct those above, and check again.</en><zh>还有 {0} 个问题没有列出。请先修正上面这些，再检查一次。</zh></message>
  <message id="ask_for_cause"><en>Select the cell and choose LootOdds > Explain this cell for the cause.</en><zh>请选中该单元格，用“LootOdds > 解释此单元格”查看原因。</zh></message>
  <message id="curves_unchecked"><en>Formulas whose pity curve was not checked: {0}. They are on hidden sheets, or there are too many. Show the sheets, or use Explain this cell on each.</en><zh>有 {0} 个公式的保底曲线没有核对：它们在隐藏的工作表上，或者数量太多。请取消隐藏，或用“解释此单元格”逐个核对。</zh></message>
</catalogue>
