<?xml version="1.0" encoding="UTF-8"?>
<catalogue id="hosts">
  <!-- Calc's function wizard, for tools/catalogue/write_hosts.c. Each {} takes a text, in order.
       The wizard shows two lines of help, so what matters most comes first. -->
  <text id="description"><en>{} (LootOdds · {})</en><zh>{}（LootOdds · {}）</zh></text>
  <text id="required">
    <en>Required. {} (Calc calls even those with a * optional.)</en>
    <zh>必填。{}（带 * 的参数也会被 Calc 标成“可选”。）</zh>
  </text>

  <!-- Both wizards: the help of a function that takes names, which are listed after it. -->
  <text id="names"><en>A name in quotes, then its value; or a block of them. Names: </en><zh>先填加引号的名称，再填它的值；也可以填整块区域。名称有：</zh></text>
  <text id="between_names"><en>, </en><zh>、</zh></text>

  <!-- Excel and WPS, for addin/xll. Excel takes at most 255 characters. -->
  <text id="category"><en>LootOdds</en><zh>LootOdds 概率</zh></text>
  <text id="not_registered">
    <en>LootOdds could not register its functions. If its path is longer than 255 characters, move the .xll to a folder with a shorter one.</en>
    <zh>LootOdds 未能注册函数。如果 .xll 的路径超过 255 个字符，请把它移到路径较短的文件夹。</zh>
  </text>
  <text id="no_callback">
    <en>LootOdds cannot start in this program. It needs Excel 2007 or later, or a version of WPS that loads XLL add-ins.</en>
    <zh>LootOdds 无法在这个软件里启动。它需要 Excel 2007 及以上版本，或支持 XLL 加载项的 WPS。</zh>
  </text>
  <!-- Not ours to word: it is how Excel titles its wizard, by which addin/xll/stop.c knows it. -->
  <text id="wizard_title"><en>Function Arguments</en><zh>函数参数</zh></text>
</catalogue>
