<?xml version="1.0" encoding="UTF-8"?>
<article>
  <mainText>Greedy mine bosses got caught red-handed poisoning the river, and their pet governor could not care less about it. This is what happens when billionaires own the government. Ordinary families drink filth while the fat cats count their loot. It is sickening, and we must rise up now.</mainText>
  <orientation>left</orientation>
  <paragraph><end>114</end><start>0</start></paragraph>
  <paragraph><end>282</end><start>115</start></paragraph>
  <portal>the-other-98</portal>
</article>
