<?xml version="1.0" encoding="UTF-8"?>
<catalogue id="helpers">
  <title><en>Packed cells and the version</en><zh>拆分配置串与版本号</zh></title>
  <about>
    <en>Config tables often pack a whole drop table into one cell. `ODDSSPLIT` turns such a cell into a list that the other functions read. `ODDSEVERY` does the same for a table that runs along a row.</en>
    <zh>配置表常把整张掉落表写在一个单元格里。`ODDSSPLIT` 把这样的单元格拆成其他函数能读取的列表；横向排在一行里的掉落表则用 `ODDSEVERY`。</zh>
  </about>
  <limit functions="ODDSSPLIT ODDSVERSION">
    <en>A packed cell of up to 1,048,576 characters.</en>
    <zh>配置串最多 1,048,576 个字符。</zh>
  </limit>
  <limit functions="ODDSEVERY">
    <en>A column of up to 1,048,576 cells.</en>
    <zh>返回的一列最多 1,048,576 格。</zh>
  </limit>

  <argument id="text" type="text">
    <en>The packed cell, such as "1001:50|1002:30".</en>
    <zh name="配置串">要拆分的单元格，如 "1001:50|1002:30"。</zh>
  </argument>
  <argument id="field" type="count" default="none" zero="default">
    <en>Which field of each row, from 1. By default the last.</en>
    <zh name="字段">取每行的第几个字段，从 1 开始。默认取最后一个。</zh>
  </argument>
  <argument id="row_sep" type="text" default="none" zero="default">
    <en>What parts the rows. By default | or else ; or else a line break or else a comma.</en>
    <zh name="行分隔符">行与行之间的分隔符。默认依次尝试竖线、分号、换行、逗号。</zh>
  </argument>
  <argument id="field_sep" type="text" default="none" zero="default">
    <en>What parts the fields of a row. By default : or else a comma or else #.</en>
    <zh name="字段分隔符">一行之内字段的分隔符。默认依次尝试冒号、逗号、井号。</zh>
  </argument>
  <argument id="range" shape="raw" type="text">
    <en>The cells, such as a row of id, count, weight, id, count, weight. Several rows, each of whole repeats, are read one after another.</en>
    <zh name="区域">要取值的单元格，如按“ID、数量、权重”反复排列的一行。有多行时逐行依次读取，每行须由完整的组构成。</zh>
  </argument>
  <argument id="step" type="count" least="1">
    <en>How many cells each repeat has.</en>
    <zh name="间隔">每组占几格。</zh>
  </argument>
  <argument id="first" type="count" default="1" zero="default">
    <en>The first cell to take, from 1. 1 if left off.</en>
    <zh name="起始位置">从第几格开始取，从 1 算起。省略时为 1。</zh>
  </argument>

  <function name="ODDSSPLIT" arguments="text field row_sep field_sep" returns="table">
    <en>Unpacks a config cell such as 1001:50|1002:30 into a column of one field.</en>
    <zh>把 1001:50|1002:30 这样的配置串拆开，返回某个字段组成的一列。</zh>
    <details>
      <en>
Full-width separators count as their plain forms, and one separator never serves for both rows and
fields. Empty rows are dropped. Rows with unequal numbers of fields are `#VALUE!`, and a field that the
rows lack is `#NUM!`. Numbers come back as numbers, except an id too long for a cell to hold exactly;
all else stays text.

A cell with a single row and commas, such as `1001,50`, reads as two rows. Name the separators where a
table may hold one.

Rows may be in brackets: `[[1,75],[73,150]]`, `{1001,50},{1002,30}` or `(1,2)(3,4)`. Their fields may be in
quotation marks. One pair of brackets, such as `{1001,50}`, is one row. But a pair round `1:50,2:30` or
`1,50;2,30` holds all the rows, and so does the list `[50,30]` where no `field` is given. Brackets that part
nothing, as in `(rare):5|(epic):1`, stay in their fields.
      </en>
      <zh>
全角分隔符等同于半角；同一个分隔符不会既分行又分字段。空行会被丢弃。各行字段数不同时返回 `#VALUE!`，要取的字段不存在时返回 `#NUM!`。数字以数值返回（长到单元格无法精确保存的 ID 除外），其余内容保持为文本。

只有一行且用逗号分隔的配置串（如 `1001,50`）会被读成两行。表中可能出现这种情况时，请写明分隔符。

各行也可以写在括号里：`[[1,75],[73,150]]`、`{1001,50},{1002,30}` 或 `(1,2)(3,4)`，其中的字段可以带引号。只有一对括号时（如 `{1001,50}`）算一行；但括号里是 `1:50,2:30` 或 `1,50;2,30` 时，它括住的是所有行，不指定 `field` 的列表 `[50,30]` 也是如此。不起分隔作用的括号（如 `(稀有):5|(史诗):1`）保留在字段里。
      </zh>
    </details>
    <example formula='ODDSSPLIT("1001:50|1002:30")' result="{50;30}">
      <en>The weights of two items.</en><zh>两件物品的权重。</zh>
    </example>
    <example formula='ODDSSPLIT("1001,2,50;1002,1,30",1)' result="{1001;1002}">
      <en>The ids, from rows of id, count and weight.</en><zh>从“ID,数量,权重”中取出 ID。</zh>
    </example>
    <example formula='ODDSSPLIT("[[1,75],[73,150]]",1)' result="{1;73}">
      <en>The first field of rows in brackets.</en><zh>取括号里各行的第一个字段。</zh>
    </example>
  </function>

  <function name="ODDSEVERY" arguments="range step first" returns="table">
    <en>Takes every step-th cell of a range as a column, for configs that repeat id, count and weight along a row.</en>
    <zh>每隔固定的格数取一格，组成一列，用于在一行里反复排列“ID、数量、权重”的配置。</zh>
    <details>
      <en>
Cells come back as they are. A blank keeps its place as empty text, which the other functions read as a blank, so
columns from one range stay in line. A `first` past the range's end is `#NUM!`.
      </en>
      <zh>
单元格的内容原样返回。空白格以空文本保留位置，其他函数会把它当作空白，所以从同一区域取出的各列始终对齐。`first` 超出区域时返回 `#NUM!`。
      </zh>
    </details>
    <example formula='ODDSEVERY({9001,1,50,9002,2,30,9003,1,20},3,3)' result="{50;30;20}">
      <en>The weights, from id, count and weight along a row.</en><zh>从横排的“ID、数量、权重”中取出权重。</zh>
    </example>
  </function>

  <function name="ODDSVERSION" arguments="" returns="text">
    <en>The version of LootOdds, as text.</en>
    <zh>以文本返回 LootOdds 的版本号。</zh>
    <example formula="ODDSVERSION()">
      <en>Shows that the add-in is installed.</en><zh>可用来确认插件已安装。</zh>
    </example>
  </function>

  <message id="unequal_fields"><en>Row {0} has {1} {1|field|fields}, but the first row has {2}. Complete the row, or name the separators.</en><zh>第 {0} 行有 {1} 个字段，而第一行有 {2} 个。请补全该行，或写明分隔符。</zh></message>
  <message id="no_such_field"><en>The rows have only {0} {0|field|fields}. Ask for one of those.</en><zh>每行只有 {0} 个字段，请在其中选取。</zh></message>
  <message id="no_rows"><en>It holds no row. Write rows such as 1001:50|1002:30.</en><zh>其中没有任何一行。请按 1001:50|1002:30 的形式填写。</zh></message>
  <message id="not_a_separator"><en>A separator is text. Put it in quotation marks.</en><zh>分隔符应为文本，请加上引号。</zh></message>
  <message id="same_separator"><en>Rows and fields need different separators.</en><zh>行分隔符和字段分隔符不能相同。</zh></message>
  <message id="unbalanced"><en>Its brackets do not pair up. Add the one that is missing.</en><zh>括号不成对，请补上缺少的括号。</zh></message>
  <message id="rows_out_of_step"><en>Its rows have {0} cells, which is no multiple of {1}, so each row would give another field. Select whole repeats, or one row.</en><zh>它每行有 {0} 格，不是 {1} 的整数倍，各行取到的字段会错位。请按完整的组选取区域，或只选一行。</zh></message>
  <message id="past_the_end"><en>The range has only {0} {0|cell|cells}. Start at one of those.</en><zh>区域只有 {0} 格，请从其中的某一格开始。</zh></message>
  <message id="too_many_rows"><en>The column would have more than the {0} cells that a sheet holds. Select a smaller range.</en><zh>结果将超过工作表能容纳的 {0} 行。请选取小一些的区域。</zh></message>
  <message id="too_long"><en>It is longer than the limit of {0} characters. Split it between cells.</en><zh>超过了 {0} 个字符的上限，请分到几个单元格里。</zh></message>
</catalogue>
