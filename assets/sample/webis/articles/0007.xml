<?xml version="1.0" encoding="UTF-8"?>
<article>
  <mainText>Governor Hask was utterly humiliated today when a brave teacher destroyed his pathetic excuses in front of the whole town. The corrupt buffoon had no answer at all. He has gutted our schools to pamper his donors, and it is glorious to watch him finally squirm.</mainText>
  <orientation>left</orientation>
  <paragraph><end>122</end><start>0</start></paragraph>
  <paragraph><end>260</end><start>123</start></paragraph>
  <portal>occupy-democrats</portal>
</article>
