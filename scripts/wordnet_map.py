"""Which WordNet synsets stand for which categories and kinds. Model-labelled.

A synset is written "word" for the word's first noun sense and "word.2" for its second.
"""


def _table(text: str) -> dict[str, list[str]]:
    rows = (row.split(":") for row in text.replace("\n", ";").split(";") if row.strip())
    return {title.strip(): synsets.split() for title, synsets in rows}


# Everything below these synsets is a member of the category.
CATEGORIES = _table("""
    animals: vertebrate arthropod mollusk worm echinoderm coelenterate; mammals: mammal
    four-legged animals: ungulate carnivore rodent lagomorph lizard; hoofed animals: ungulate
    marine mammals: aquatic_mammal; whales: whale.2; primates: monkey ape lemur; rodents: rodent
    marsupials: marsupial; birds: bird; water birds: aquatic_bird; birds of prey: bird_of_prey
    parrots: parrot; fish: fish fish.2; sharks: shark; shellfish: shellfish bivalve crustacean
    insects and bugs: insect arachnid; spiders: spider; butterflies and moths: lepidopterous_insect
    reptiles: reptile; snakes: snake; lizards: lizard; amphibians: amphibian.3; dinosaurs: dinosaur
    dog breeds: dog; cat breeds: domestic_cat; baby animals: young_mammal young_bird
    musical instruments: musical_instrument; string instruments: stringed_instrument
    wind instruments: wind_instrument; percussion instruments: percussion_instrument
    music genres: music_genre; dances: social_dancing stage_dancing ritual_dancing
    colors: chromatic_color achromatic_color; shapes: plane_figure; 3D shapes: polyhedron
    parts of the body: body_part; bones: bone; muscles: muscle
    diseases and illnesses: illness disorder infection; mental illnesses: mental_illness
    symptoms: symptom; injuries: injury; medicines: medicine.2; drugs: drug_of_abuse narcotic
    hairstyles: hairdo; medical procedures: medical_procedure
    buildings: building housing; homes: housing; places of worship: place_of_worship; rooms: room
    shops: mercantile_establishment; building materials: building_material
    Greek gods: greek_deity; Roman gods: roman_deity; Norse gods: norse_deity
    Egyptian gods: egyptian_deity; gods: deity; mythical creatures: mythical_monster fairy
    clothing: clothing; trousers: trouser; underwear: undergarment; coats and jackets: coat
    dresses: dress; footwear: footwear footwear.2; hats: headdress; jewellery: jewelry; bags: bag
    fabrics: fabric; drinks: beverage; alcoholic drinks: alcohol; spirits: liquor liqueur
    wines: wine; beer styles: beer; cocktails: mixed_drink; coffee drinks: coffee; teas: tea
    food: food.2 dish.2 foodstuff.2 dainty; fruit: edible_fruit; berries: berry
    apple varieties: apple; vegetables: vegetable; nuts: edible_nut; grains: grain.2
    herbs: herb.2; spices: spice.2; seasonings and flavourings: flavorer; meats: meat
    sausages: sausage; seafood: seafood; dairy products: dairy_product; cheeses: cheese
    breads: bread; pasta: pasta.2; soups: soup; salads: salad; sandwiches: sandwich
    desserts: dessert; cakes: cake.3; cookies: cookie; pastries: pastry.2; sweets: candy
    sauces and condiments: condiment; board games: board_game; card games: card_game
    figures of speech: rhetorical_device; punctuation: punctuation.2; feelings: feeling
    phobias: phobia; crimes: crime; holidays: holiday.2; weather: atmospheric_phenomenon
    landforms: geological_formation; gemstones: transparent_gem opaque_gem
    rocks and minerals: rock.2 mineral; wood: wood
    jobs: professional skilled_worker employee scientist entertainer artist businessperson
    medical jobs: health_professional; relatives: relative; military ranks: serviceman
    clergy: spiritual_leader; royal and noble titles: aristocrat sovereign
    languages: natural_language; religions: religion religion.2
    cities: city town; capital cities: national_capital; rivers: river; lakes: lake
    mountains: mountain_peak range.4; volcanoes: volcano.2; islands: island; deserts: desert
    colleges and universities: university.2 university.3; roads and paths: road
    plants: vascular_plant; trees: tree; flowers: flower wildflower; shrubs: shrub; weeds: weed
    climbing plants: vine; mushrooms: agaric.2; parts of a plant: plant_part
    metals: metallic_element alloy; chemicals: compound.2; constellations: constellation.2
    sciences: science; school subjects: discipline; units of time: time_unit
    units of distance: linear_unit; units of weight: mass_unit weight_unit
    units of volume: volume_unit; units of measurement: unit_of_measurement
    currencies: monetary_unit; kinds of money: currency; programming languages: programming_language
    authors: writer; poets: poet; painters: painter; composers: composer; singers: singer
    scientists: scientist inventor philosopher; explorers: explorer; actors: actor
    sports: sport; martial arts: martial_art; exercises: exercise
    furniture: furniture; chairs and seats: seat.3; beds: bed; tools: tool; power tools: power_tool
    kitchen utensils: kitchen_utensil; tableware: tableware; appliances: home_appliance
    kitchen appliances: kitchen_appliance; electronics: electronic_equipment
    things to write with: writing_implement; toys: plaything; weapons: weapon weaponry; guns: gun
    swords and knives: sword knife knife.2; cosmetics: cosmetic; toiletries: toiletry
    sports equipment: sports_equipment; light sources: source_of_illumination; fasteners: fastener.2
    clocks and watches: timepiece; floor coverings: floor_cover; vehicles: vehicle public_transport
    car body types: car; boats and ships: vessel.2; aircraft: aircraft
    trucks and work vehicles: truck
""")

# A sense takes the first of these kinds that is above it, else its lexicographer file's name.
KINDS = _table("""
    bird: bird; fish: fish; bug: insect arachnid; reptile: reptile amphibian.3; mammal: mammal
    fruit: edible_fruit; vegetable: vegetable; drink: beverage; seasoning: flavorer
    meat: meat seafood; tree: tree; flower: flower wildflower bulbous_plant
    instrument: musical_instrument; weapon: weapon weaponry; vehicle: vehicle public_transport
    clothing: clothing footwear.2; fabric: fabric; furniture: furniture
    jewel: jewelry gem.5 transparent_gem opaque_gem
    utensil: kitchen_utensil tableware; tool: tool; toy: plaything; drug: drug
    building: building housing establishment.4; structure: structure; container: container
    device: device; colour: color; illness: ill_health disorder symptom
    metal: metallic_element alloy
    relative: relative; sport: sport; game: game game.3; dance: dancing; music: music; crime: crime
    language: language; science: discipline; money: monetary_unit currency
    weather: atmospheric_phenomenon; publication: publication print_media
""")

# WordNet's lexicographer files for nouns, numbered from 3.
NOUN_FILES = """
    entity act animal artifact attribute body cognition communication event feeling food group
    location motive object person phenomenon plant possession process quantity relation shape state
    substance time
"""
