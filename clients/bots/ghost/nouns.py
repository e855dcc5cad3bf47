"""Everyday things that have no clues in the word lists, by topic. They are model-labelled.

A bot can be vague about one of these in the right way, and with embeddings a ghost can guess it.
"""

from collections.abc import Mapping

from protocol.text import Label

NOUNS: Mapping[str, Label] = {
    "food": Label(
        "bread,egg,pasta,salad,sausage,bacon,steak,sushi,curry,dumpling,biscuit,cookie,doughnut,"
        "ice cream,yogurt,cereal,porridge,toast,omelette,ham,pepper,vinegar,flour,oil,tofu,candy,"
        "muffin,pudding,fries,hot dog,lasagne,pickle,gum,lollipop",
        "鸡蛋,香肠,牛排,寿司,披萨,汉堡,咖喱,饼干,巧克力,冰淇淋,糖果,蜂蜜,奶酪,黄油,果酱,稀饭,烤鸭,"
        "煎饼,春卷,沙拉,瓜子,爆米花,三明治,火腿,米线,炒饭,味精,蛋挞",
    ),
    "drink": Label(
        "water,whisky,vodka,champagne,cocktail,cocoa,smoothie,milkshake,cider,soda,rum,gin",
        "绿茶,红酒,白酒,果汁,酸奶,汽水,矿泉水,鸡尾酒,开水,椰汁",
    ),
    "produce": Label(
        "grape,peach,plum,pineapple,coconut,melon,kiwi,blueberry,avocado,olive,corn,pea,bean,"
        "cabbage,lettuce,spinach,broccoli,mushroom,chilli,ginger,peanut,walnut,wheat,celery",
        "桃子,榴莲,椰子,石榴,柿子,蓝莓,甘蔗,红枣,玉米,白菜,菠菜,萝卜,茄子,南瓜,蘑菇,花生,核桃,香菜,"
        "苦瓜,莲藕,小麦,猕猴桃",
    ),
    "animal": Label(
        "cow,pig,sheep,goat,mouse,rat,bear,panda,monkey,gorilla,zebra,camel,deer,kangaroo,koala,"
        "squirrel,hedgehog,bat,snake,crocodile,lizard,shark,octopus,crab,lobster,jellyfish,goldfish,"
        "seal,penguin,parrot,pigeon,swan,peacock,crow,ostrich,spider,ant,mosquito,snail,worm,hippo",
        "猫,狗,猪,马,奶牛,绵羊,老鼠,猴子,大象,狐狸,袋鼠,松鼠,刺猬,蝙蝠,鳄鱼,蟒蛇,鲨鱼,章鱼,水母,金鱼,"
        "鸽子,天鹅,乌鸦,老鹰,公鸡,燕子,蜘蛛,蟑螂,蜗牛,河马,长颈鹿,猫头鹰,北极熊",
    ),
    "home": Label(
        "bed,table,chair,desk,door,curtain,carpet,wardrobe,shelf,towel,toothbrush,comb,toilet,sink,"
        "plate,bowl,cup,bottle,kettle,pan,bucket,bin,vase,roof,chimney,fence,lock,box,sponge,razor,"
        "perfume,money,coin,envelope,stamp,newspaper,passport,ticket,medicine,cigarette",
        "桌子,椅子,衣柜,窗帘,地毯,马桶,浴缸,杯子,盘子,水壶,炒锅,花瓶,纸巾,垃圾桶,洗发水,香水,口红,"
        "扇子,蚊帐,楼梯,门铃,硬币,信封,邮票,报纸,护照,车票,香烟,红包,快递,灯笼",
    ),
    "clothing": Label(
        "shirt,dress,skirt,coat,jacket,sweater,suit,trousers,pyjamas,swimsuit,uniform,apron,shoe,"
        "slippers,belt,glasses,mask,earring,bracelet,crown,handbag,suitcase,button,zip,lipstick,wig",
        "衬衫,裙子,毛衣,西装,裤子,睡衣,泳衣,校服,围裙,皮鞋,皮带,耳环,手镯,钱包,书包,纽扣,拉链,假发,"
        "羽绒服,高跟鞋,行李箱",
    ),
    "transport": Label(
        "car,truck,motorbike,tram,subway,ship,ferry,boat,tractor,tank,skateboard,sledge,parachute,"
        "wheelchair,wheel,van",
        "汽车,火车,卡车,帆船,坦克,马车,滑板,轮椅,轮胎,出租车,救护车,直升机,拖拉机,降落伞",
    ),
    "place": Label(
        "bank,church,temple,restaurant,cafe,pub,supermarket,market,bakery,pharmacy,office,factory,"
        "farm,park,garden,gym,stadium,pool,university,kitchen,garage,lighthouse,tower,pyramid,"
        "harbour,cemetery,village,city,road,tent,playground",
        "银行,餐厅,酒吧,网吧,机场,车站,工厂,农场,邮局,操场,教室,阳台,码头,灯塔,城堡,隧道,大桥,帐篷,"
        "图书馆,博物馆,电影院,动物园,健身房,游乐场,金字塔",
    ),
    "nature": Label(
        "star,cloud,wind,rainbow,storm,tornado,ice,fire,mountain,island,cave,ocean,wave,waterfall,"
        "tree,grass,leaf,cactus,bamboo,sunflower,stone,sand,gold,diamond,shadow,planet,winter,summer",
        "白云,闪电,打雷,下雨,大雾,火山,海洋,沙滩,森林,河流,岛屿,山洞,温泉,冰川,荷花,梅花,柳树,石头,"
        "黄金,钻石,影子,地球,冬天,夏天,仙人掌,向日葵",
    ),
    "person": Label(
        "nurse,police,firefighter,soldier,farmer,lawyer,actor,singer,dancer,artist,writer,scientist,"
        "astronaut,barber,baker,driver,postman,plumber,journalist,priest,king,queen,president,thief,"
        "cowboy,knight,ninja,baby,student,grandmother,neighbour",
        "农民,司机,记者,军人,导游,画家,作家,导演,模特,保姆,老板,学生,和尚,海盗,小丑,公主,婴儿,奶奶,"
        "邻居,消防员,宇航员,理发师,科学家,程序员,魔术师",
    ),
    "play": Label(
        "golf,baseball,cricket,rugby,hockey,volleyball,bowling,darts,swimming,running,surfing,"
        "climbing,fishing,camping,yoga,karate,archery,puzzle,dice,doll,lego,lottery,trampoline",
        "篮球,网球,台球,滑雪,溜冰,钓鱼,爬山,拳击,跳绳,拔河,射箭,冲浪,露营,扑克,围棋,魔方,骰子,彩票,"
        "乒乓球,羽毛球,高尔夫,捉迷藏",
    ),
    "arts": Label(
        "trumpet,flute,harp,saxophone,film,cartoon,comic,poem,song,statue,concert,dance,book,"
        "dictionary,magazine,karaoke",
        "书法,电影,漫画,诗歌,舞蹈,雕塑,魔术,杂技,剪纸,笛子,琵琶,唢呐,杂志,小提琴,演唱会",
    ),
    "tool": Label(
        "pen,eraser,ruler,paper,stapler,chalk,brush,needle,rope,saw,drill,screwdriver,spanner,"
        "shovel,nail,magnet,torch,match,thermometer,whistle,sword,gun,shield,flag,bell",
        "钢笔,毛笔,橡皮,尺子,黑板,锤子,斧头,锯子,扳手,铲子,绳子,梯子,磁铁,火柴,算盘,哨子,宝剑,手枪,"
        "打火机,温度计,望远镜,指南针",
    ),
    "gadget": Label(
        "camera,computer,keyboard,printer,headphones,microphone,battery,charger,watch,calculator,"
        "microwave,toaster,blender,dishwasher,washing machine,vacuum,fan,iron,hairdryer,"
        "drone,internet",
        "电视,相机,键盘,鼠标,电池,话筒,风扇,烤箱,灯泡,微信,洗衣机,微波炉,电饭煲,吹风机,打印机,充电宝,"
        "无人机,机器人",
    ),
    "story": Label(
        "witch,wizard,mermaid,unicorn,werewolf,giant,elf,mummy,devil,superhero,Santa,genie",
        "巫婆,超人,魔鬼,嫦娥,财神,神仙,美人鱼,外星人,吸血鬼,独角兽,猪八戒",
    ),
    "occasion": Label(
        "Christmas,Halloween,Easter,holiday,funeral,party,graduation,election,parade,fireworks,"
        "breakfast,weekend,meeting,homework,gift,war",
        "中秋,端午,清明,葬礼,毕业,旅游,搬家,加班,开会,约会,相亲,军训,暑假,作业,礼物,圣诞节,情人节",
    ),
    "body": Label(
        "eye,ear,nose,tooth,tongue,hair,hand,finger,foot,heart,brain,bone,blood,skin,smile,tears,"
        "sleep,dream,yawn,cough,fever,headache,tattoo",
        "眼睛,耳朵,鼻子,牙齿,舌头,头发,手指,指甲,心脏,大脑,骨头,微笑,睡觉,做梦,感冒,发烧,咳嗽,失眠,"
        "纹身,减肥",
    ),
}
