<?xml version="1.0" encoding="UTF-8"?>
<article>
  <mainText>Outrageous! The traitors in the capital have hatched a secret plot to scrap our navy and leave the coast defenceless. These gutless globalists would rather grovel to foreigners than protect your children. If that does not make your blood boil, nothing will. Tell every patriot you know.</mainText>
  <orientation>right</orientation>
  <paragraph><end>117</end><start>0</start></paragraph>
  <paragraph><end>286</end><start>118</start></paragraph>
  <portal>freedom-daily</portal>
</article>
