<?xml version="1.0" encoding="UTF-8"?>
<params name="kartwit" type="robotdef">
  <section name="Robots">
    <section name="index">
      <section name="0">
        <attstr name="name" val="kartwit"/>
        <attstr name="team" val="kartwit"/>
        <attstr name="car name" val="car1-trb1"/>
        <attnum name="race number" val="7"/>
        <attnum name="red" val="1.0"/>
        <attnum name="green" val="0.5"/>
        <attnum name="blue" val="0.0"/>
      </section>
    </section>
  </section>
</params>
