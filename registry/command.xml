<?xml version="1.0" encoding="UTF-8"?>
<!-- The words of the lootodds command. Spaces and line breaks are printed as they stand. -->
<catalogue id="command">
  <text id="unknown_option">
    <en>See lootodds --help; there is no option </en>
    <zh>请看 lootodds --help；没有选项 </zh>
  </text>
  <text id="unknown_language">
    <en>--lang takes en or zh</en>
    <zh>--lang 只能是 en 或 zh</zh>
  </text>
  <text id="no_help">
    <en>lootodds --help lists the functions; there is no </en>
    <zh>lootodds --help 可列出全部函数；没有函数 </zh>
  </text>
  <text id="line_too_long">
    <en>The line is too long: 64 MB at most.</en>
    <zh>这一行太长，最多 64 MB。</zh>
  </text>
  <text id="input_is_utf16">
    <en>The input is UTF-16. Save it as UTF-8.</en>
    <zh>输入是 UTF-16 编码，请另存为 UTF-8。</zh>
  </text>
  <text id="cannot_read">
    <en>Cannot read the input: </en>
    <zh>无法读取输入：</zh>
  </text>
  <text id="cannot_write">
    <en>Cannot write the answers: </en>
    <zh>无法写出结果：</zh>
  </text>
  <text id="prompt">
    <en>Type a formula on each line. lootodds --help lists the functions.
</en>
    <zh>每行输入一条公式。lootodds --help 可列出全部函数。
</zh>
  </text>
  <text id="ends_early">
    <en>The formula ends too soon. Is a bracket missing?</en>
    <zh>公式不完整，是不是少了括号？</zh>
  </text>
  <text id="unexpected">
    <en>Unexpected here. A formula takes constants, %, a/b, {arrays} and calls, with commas between arguments, and no other arithmetic.</en>
    <zh>这里无法识别。公式只支持常量、%、a/b、{数组} 和函数调用，参数之间用逗号，不支持其他运算。</zh>
  </text>
  <text id="full_width">
    <en>This mark is full-width or curly. Type its plain form.</en>
    <zh>这是全角字符，请切换到英文输入，改用半角。</zh>
  </text>
  <text id="unclosed_text">
    <en>This text has no closing quotation mark.</en>
    <zh>这段文本缺少结尾的引号。</zh>
  </text>
  <text id="not_utf8">
    <en>This text is not UTF-8. Save the input as UTF-8.</en>
    <zh>这段文本不是 UTF-8 编码，请把输入另存为 UTF-8。</zh>
  </text>
  <text id="number_range">
    <en>This number is too large or too small for a cell.</en>
    <zh>这个数太大或太小，单元格存不下。</zh>
  </text>
  <text id="comma_in_number">
    <en>A comma parts arguments, so it cannot be inside a number. Write 5000 or 0.05.</en>
    <zh>逗号用来分隔参数，不能写在数字中间。请写成 5000 或 0.05 的形式。</zh>
  </text>
  <text id="ragged_array">
    <en>Every row of an array must be as long as the first.</en>
    <zh>数组的每一行必须一样长。</zh>
  </text>
  <text id="bare_name">
    <en>There are no cells or names here. Write a list as {1,2,3} and text as "sum". If the shell takes the quotation marks away, run lootodds alone and then type the formula.</en>
    <zh>命令行里没有单元格和名称。列表写成 {1,2,3}，文本写成 "sum"。如果引号被 shell 去掉了，请先单独运行 lootodds，再输入公式。</zh>
  </text>
  <text id="too_deep">
    <en>Calls are nested more than 64 deep.</en>
    <zh>函数嵌套超过了 64 层。</zh>
  </text>
  <text id="no_memory">
    <en>There is not enough memory for this formula.</en>
    <zh>内存不足，无法读入公式。</zh>
  </text>
  <text id="not_a_call">
    <en>A formula is a call, such as DROPEXP(5%).</en>
    <zh>公式必须是函数调用，例如 DROPEXP(5%)。</zh>
  </text>
  <text id="unknown_function">
    <en>No such function. lootodds --help lists them.</en>
    <zh>没有这个函数。lootodds --help 可列出全部函数。</zh>
  </text>
  <text id="too_many_arguments">
    <en>Too many arguments. A list goes in braces, as {1,2,3}: </en>
    <zh>参数太多。列表要写在花括号里，如 {1,2,3}：</zh>
  </text>
  <text id="line_opens">
    <en>line </en>
    <zh>第 </zh>
  </text>
  <text id="line_closes">
    <en>: </en>
    <zh> 行：</zh>
  </text>
  <text id="place_opens">
    <en>character </en>
    <zh>第 </zh>
  </text>
  <text id="excerpt_opens">
    <en>, '</en>
    <zh> 个字符“</zh>
  </text>
  <text id="excerpt_closes">
    <en>': </en>
    <zh>”：</zh>
  </text>
  <text id="holds_error">
    <en>The result holds an error.</en>
    <zh>结果中有错误值。</zh>
  </text>
  <text id="usage">
    <en>Exact odds for game designers: the spreadsheet's functions in a terminal.

Usage: lootodds [--lang en|zh] FORMULA...
       lootodds [--lang en|zh] &lt; FILE     a formula on each line, in UTF-8
       lootodds --help [NAME]             a function, or a family such as COUPON
       lootodds --version

  lootodds 'HYPERATLEAST(1,2,5,9)'
  lootodds 'COUPONINV({50%;90%;99%},{3,3,4},"sum")'

A formula is spelled as in Excel. It takes numbers, 5%, 1/128, "text", TRUE and
FALSE, arrays such as {1,2;3,4}, empty slots and nested calls, and no other
arithmetic. A table is printed with tabs between its columns.

The exit status is 1 if an answer holds an error, whose cause goes to standard
error, and 2 for a wrong option or a failure to read or write.

Functions:
</en>
    <zh>给游戏策划的精确概率计算：在命令行里使用表格中的同一套函数。

用法：lootodds [--lang en|zh] 公式...
      lootodds [--lang en|zh] &lt; 文件     每行一条公式，UTF-8 编码
      lootodds --help [名称]             查看某个函数，或 COUPON 等一类函数
      lootodds --version

  lootodds 'HYPERATLEAST(1,2,5,9)'
  lootodds 'COUPONINV({50%;90%;99%},{3,3,4},"sum")'

公式写法与 Excel 相同，支持数字、5%、1/128、"文本"、TRUE 和 FALSE、
{1,2;3,4} 这样的数组、留空的参数和嵌套调用，不支持其他运算。
结果是表格时，各列之间用制表符分隔。

结果含错误值时退出码为 1，原因写到标准错误；选项有误或读写失败时为 2。

函数：
</zh>
  </text>
  <text id="example">
    <en>
Example: </en>
    <zh>
示例：</zh>
  </text>
  <text id="names">
    <en>
Names:
</en>
    <zh>
可用的名称：
</zh>
  </text>
</catalogue>
