# A general who is always offered to the lord, and who judges at will.
id: diviner
name: {en: Diviner, zh: 卜者}
needs: [generals]

skills:
  - id: omen
    name: {en: Omen, zh: 占卜}
    text: {en: Judge. A red card is a good omen., zh: 判定：红色为吉。}
    effects:
      activate: play
      do: {judge: you, hits_on: {color: red}}

generals:
  - {id: diviner, name: {en: Diviner, zh: 卜者}, gender: male, hp: 4, skills: [omen, jiuyuan]}
  - {id: first_client, name: {en: First Client, zh: 甲}, gender: male, hp: 4, skills: [mashu]}
  - {id: second_client, name: {en: Second Client, zh: 乙}, gender: male, hp: 4, skills: [mashu]}
  - {id: third_client, name: {en: Third Client, zh: 丙}, gender: male, hp: 4, skills: [mashu]}
