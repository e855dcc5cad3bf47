# Loads every seat with all that it can show. The longest names that ship are among the generals.
id: crowd
name: {en: A crowded table, zh: 满座}
needs: [equipment, generals, maneuvering, wind, fire]

skills:
  - id: burden
    name: {en: Burden, zh: 重负}
    text: Everyone is turned over, chained, marked, and given a pile and equipment.
    lord: true
    effects:
      activate: play
      limited: true
      do:
        - {move: {cards: hand, of: everyone}, to: draw_pile}
        - for_each: everyone
          as: guest
          do:
            - {move: {cards: draw_pile, with: {subtype: weapon}, top: 1}, to: equipment, of: guest}
            - {move: {cards: draw_pile, with: {subtype: armor}, top: 1}, to: equipment, of: guest}
            - {move: {cards: draw_pile, with: {subtype: defensive_horse}, top: 1}, to: equipment, of: guest}
            - {move: {cards: draw_pile, with: {type: basic}, top: 2}, to: scars, of: guest}
            - {counter: chained, to: guest}
            - {counter: chanyuan, to: guest}
            - {counter: shuangxiong_black, to: guest}
            - {turn_over: guest}

generals:
  - {id: porter, name: {en: Porter, zh: 挑夫}, kingdom: qun, gender: male, hp: 4, skills: [burden]}
  - {id: long_1, name: {en: Sun Shangxiang, zh: 孙尚香}, kingdom: wu, gender: female, hp: 3, skills: [mashu]}
  - {id: long_2, name: {en: Huang Yueying, zh: 黄月英}, kingdom: shu, gender: female, hp: 3, skills: [mashu]}
  - {id: long_3, name: {en: Yan Liang & Wen Chou, zh: 颜良文丑}, kingdom: qun, gender: male, hp: 4, skills: [mashu]}
  - {id: long_4, name: {en: Xiahou Yuan, zh: 夏侯渊}, kingdom: wei, gender: male, hp: 4, skills: [mashu]}
  - {id: long_5, name: {en: Huang Zhong, zh: 黄忠}, kingdom: shu, gender: male, hp: 4, skills: [mashu]}
  - {id: long_6, name: {en: Zhuge Liang, zh: 诸葛亮}, kingdom: shu, gender: male, hp: 3, skills: [mashu]}
  - {id: long_7, name: {en: Xiahou Dun, zh: 夏侯惇}, kingdom: wei, gender: male, hp: 4, skills: [mashu]}
  - {id: long_8, name: {en: Zhang Liao, zh: 张辽}, kingdom: wei, gender: male, hp: 4, skills: [mashu]}
  - {id: long_9, name: {en: Wolong, zh: 卧龙诸葛亮}, kingdom: shu, gender: male, hp: 4, skills: [mashu]}
